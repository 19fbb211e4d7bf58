#include "cli/preset/document.h"

#include "cli/preset/bounds.h"
#include "cli/preset/json.h"
#include "cli/preset/syntax.h"

#include <glib.h>
#include <string.h>

struct document {
    struct arena *arena;
    const struct preset_source *source;
    const char *name, *folder;
    struct error *error;
    bool json; // its commas are never decimal ones

    yaml_parser_t parser;
    yaml_event_t event;
    GHashTable *anchors; // an anchor whose value isn't finished maps to NULL
    size_t values, bytes;
};

static struct node *read_node(struct document *document, int depth);

static struct place place_of(const struct document *document, yaml_mark_t mark)
{
    return (struct place){document->name, (int)mark.line + 1, (int)mark.column + 1};
}

static struct place here(const struct document *document)
{
    return place_of(document, document->event.start_mark);
}

static bool advance(struct document *document)
{
    yaml_event_delete(&document->event);
    if (yaml_parser_parse(&document->parser, &document->event))
        return true;
    yaml_mark_t mark = syntax_explain(&document->parser, document->source, document->error);
    return place_blame(place_of(document, mark), document->error);
}

static bool within_limits(struct document *document, const struct node *node, int depth)
{
    document->bytes += node->text ? strlen(node->text) : 0;
    document->bytes += node->key ? strlen(node->key) : 0;
    if (depth > PRESET_MAX_DEPTH && node->kind != NODE_TEXT)
        return place_fail(here(document), document->error, "nested more than %d deep",
                          PRESET_MAX_DEPTH);
    if (++document->values > PRESET_MAX_VALUES || document->bytes > PRESET_MAX_TEXT)
        return place_fail(here(document), document->error,
                          "with its aliases expanded, a preset may have at most %d values and %d "
                          "MiB of text",
                          PRESET_MAX_VALUES, PRESET_MAX_TEXT >> 20);
    return true;
}

static struct node *copy_node(struct document *document, const struct node *original, int depth)
{
    if (!within_limits(document, original, depth))
        return NULL;
    struct node *copy = node_create(document->arena, original->kind, original->place);
    *copy = *original;
    copy->first = copy->last = copy->next = NULL;
    copy->count = 0;
    copy->aliased = true;
    for (const struct node *child = original->first; child; child = child->next) {
        struct node *twin = copy_node(document, child, depth + 1);
        if (!twin)
            return NULL;
        node_append(copy, twin);
    }
    return copy;
}

static struct node *read_alias(struct document *document, int depth)
{
    const char *name = (const char *)document->event.data.alias.anchor;
    const struct node *original = g_hash_table_lookup(document->anchors, name);
    if (original)
        return copy_node(document, original, depth);
    place_fail(
        here(document), document->error,
        g_hash_table_contains(document->anchors, name)
            ? "the alias *%.80s is inside its own anchor"
            : "the alias *%.80s has no anchor before it; text that starts with * needs quotes",
        name);
    return NULL;
}

static bool event_is_empty(const yaml_event_t *event)
{
    static const char *const nothing[] = {"", "~", "null", "Null", "NULL", NULL};
    return event->type == YAML_SCALAR_EVENT &&
           event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
           g_strv_contains(nothing, (const char *)event->data.scalar.value);
}

static bool fail_empty(struct document *document, const struct node *parent, const struct node *key)
{
    const char *advice = "if it starts with # or is the word null, quote it, as in \"#00cc00\"";
    if (!key)
        return place_fail(here(document), document->error, "an item of this list is empty; %s",
                          advice);
    if (parent->last && parent->last->text && *parent->last->text == '=')
        advice = "inside braces, a formula with commas needs quotes";
    else if (parent->last && syntax_splits_number(parent->last, key->place, key->text))
        advice = "write a point for a decimal comma";
    else if (strchr(key->text, ':'))
        advice = "a key's colon needs a space after it";
    return place_fail(key->place, document->error, "\"%.80s\" has no value; %s", key->text, advice);
}

static bool read_list(struct document *document, struct node *list, int depth)
{
    while (advance(document)) {
        if (document->event.type == YAML_SEQUENCE_END_EVENT)
            return document->json || syntax_check_commas(list, document->error);
        if (event_is_empty(&document->event))
            return fail_empty(document, list, NULL);
        struct node *item = read_node(document, depth + 1);
        if (!item)
            return false;
        node_append(list, item);
    }
    return false;
}

// The map's own keys win, then those of earlier sources.
static bool merge_maps(struct document *document, struct node *map, GHashTable *seen, int depth)
{
    struct node *merge = g_hash_table_lookup(seen, "<<");
    if (!merge)
        return true;
    node_remove(map, merge);
    merge->next = NULL;
    for (struct node *from = merge->kind == NODE_LIST ? merge->first : merge; from;
         from = from->next) {
        if (from->kind != NODE_MAP)
            return place_fail(merge->key_place, document->error,
                              "<< takes a map or a list of maps, as in <<: *name");
        for (const struct node *entry = from->first; entry; entry = entry->next) {
            if (g_hash_table_contains(seen, entry->key))
                continue;
            struct node *copy = copy_node(document, entry, depth + 1);
            if (!copy)
                return false;
            g_hash_table_insert(seen, (char *)copy->key, copy);
            node_append(map, copy);
        }
    }
    return true;
}

static bool read_map(struct document *document, struct node *map, int depth)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    while (advance(document)) {
        if (document->event.type == YAML_MAPPING_END_EVENT)
            return merge_maps(document, map, seen, depth);
        const struct node *key = read_node(document, depth + 1);
        if (!key)
            return false;
        if (key->kind != NODE_TEXT)
            return place_fail(key->place, document->error, "a key can't be %s",
                              node_describe(document->arena, key));
        const struct node *earlier = g_hash_table_lookup(seen, key->text);
        if (earlier)
            return place_fail(key->place, document->error,
                              "the key \"%.80s\" is repeated; it is also on line %d", key->text,
                              earlier->key_place.line);
        if (!advance(document))
            return false;
        if (event_is_empty(&document->event))
            return fail_empty(document, map, key);
        struct node *value = read_node(document, depth + 1);
        if (!value)
            return false;
        value->key = key->text;
        value->key_place = key->place;
        g_hash_table_insert(seen, (char *)value->key, value);
        node_append(map, value);
    }
    return false;
}

// Counted from the end, since an anchor may come first.
static int text_column(const yaml_event_t *event, const char *text)
{
    bool quoted = event->data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
    long first = (long)event->end_mark.column - quoted - g_utf8_strlen(text, -1);
    bool verbatim = event->data.scalar.anchor || first == (long)event->start_mark.column + quoted;
    return verbatim && event->start_mark.line == event->end_mark.line ? (int)first + 1 : 0;
}

static struct node *read_node(struct document *document, int depth)
{
    const yaml_event_t *event = &document->event;
    if (event->type == YAML_ALIAS_EVENT)
        return read_alias(document, depth);

    struct node *node = node_create(document->arena, NODE_TEXT, here(document));
    const yaml_char_t *anchor = NULL, *tag = NULL;
    bool whole = true;
    if (event->type == YAML_SCALAR_EVENT) {
        anchor = event->data.scalar.anchor;
        tag = event->data.scalar.tag;
        node->text = arena_copy(document->arena, (const char *)event->data.scalar.value);
        node->folder = document->folder;
        node->text_column = text_column(event, node->text);
        whole = strlen(node->text) == event->data.scalar.length;
    } else if (event->type == YAML_SEQUENCE_START_EVENT) {
        anchor = event->data.sequence_start.anchor;
        tag = event->data.sequence_start.tag;
        node->kind = NODE_LIST;
    } else {
        anchor = event->data.mapping_start.anchor;
        tag = event->data.mapping_start.tag;
        node->kind = NODE_MAP;
    }
    if (tag || !whole) {
        place_fail(node->place, document->error, "%s",
                   tag ? "presets have no YAML tags; text that starts with ! needs quotes"
                       : "text can't hold a zero byte");
        return NULL;
    }

    char *name = anchor ? arena_copy(document->arena, (const char *)anchor) : NULL;
    if (name)
        g_hash_table_insert(document->anchors, name, NULL);
    if (!within_limits(document, node, depth) ||
        (node->kind == NODE_LIST && !read_list(document, node, depth)) ||
        (node->kind == NODE_MAP && !read_map(document, node, depth)))
        return NULL;
    if (name)
        g_hash_table_insert(document->anchors, name, node);
    return node;
}

// Empty documents, as a stray --- leaves, don't count.
static struct node *read_stream(struct document *document)
{
    struct node *root = NULL;
    while (advance(document)) {
        yaml_event_type_t type = document->event.type;
        if (type == YAML_STREAM_END_EVENT) {
            if (!root)
                place_fail(
                    (struct place){document->name, 1, 1}, document->error,
                    "the preset is empty; `motes presets fountain` prints one to start from");
            return root;
        }
        if (type == YAML_STREAM_START_EVENT || type == YAML_DOCUMENT_START_EVENT ||
            type == YAML_DOCUMENT_END_EVENT || event_is_empty(&document->event))
            continue;
        if (root) {
            place_fail(here(document), document->error,
                       "a second YAML document starts here; a file holds one preset");
            return NULL;
        }
        root = read_node(document, 1);
        if (!root)
            return NULL;
    }
    return NULL;
}

struct node *document_parse(struct arena *arena, const struct preset_source *source,
                            struct error *error)
{
    struct document document = {.arena = arena,
                                .source = source,
                                .name = arena_copy(arena, source->name),
                                .folder = arena_copy(arena, source->folder),
                                .error = error,
                                .json = json_is_plain(source)};
    if (!yaml_parser_initialize(&document.parser)) {
        error_set(error, STATUS_BAD_INPUT, "%s: out of memory", source->name);
        return NULL;
    }
    g_autoptr(GString) text = json_as_yaml(source);
    yaml_parser_set_input_string(&document.parser, (const yaml_char_t *)text->str, text->len);
    document.anchors = g_hash_table_new(g_str_hash, g_str_equal);
    struct node *root = read_stream(&document);
    g_hash_table_unref(document.anchors);
    yaml_event_delete(&document.event);
    yaml_parser_delete(&document.parser);
    return root;
}

struct node *document_parse_value(struct arena *arena, const char *text, const char *label,
                                  struct error *error)
{
    if (*text && strchr("[{\"'", *text)) {
        struct preset_source source = {
            .name = (char *)label, .text = (char *)text, .size = strlen(text)};
        return document_parse(arena, &source, error);
    }
    struct node *node = node_create(arena, NODE_TEXT, (struct place){.file = label});
    node->text = arena_copy(arena, text);
    return node;
}
