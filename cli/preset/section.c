// Reads a map by its section's rows: which keys are known, which apply, and what the rest default
// to.
#include "cli/base/parse.h"
#include "cli/base/suggest.h"
#include "cli/preset/document.h"
#include "cli/preset/reader.h"
#include "cli/preset/synonyms.h"

#include <string.h>

struct scope {
    struct reader *reader;
    const struct section *section;
    const struct key *keys[SECTION_MAX_KEYS];
    int key_count;
    const struct node *map, *defaults;
    bool given; // false where the whole section is left to its defaults
    char *target;
};

static bool term_holds(const struct scope *scope, const char *term)
{
    if (*term == '!')
        return !node_find(scope->map, term + 1);
    g_auto(GStrv) sides = g_strsplit(term, "=", 2);
    g_auto(GStrv) words = g_strsplit(sides[1] ? sides[1] : sides[0], "|", 0);
    if (sides[1]) {
        const struct key *key = section_find(scope->section, sides[0]);
        const void *field = scope->target + key->offset;
        const char *value = key->type == KEY_CHOICE ? key->choices[*(const int *)field]
                            : *(const bool *)field  ? "true"
                                                    : "false";
        return g_strv_contains((const char *const *)words, value);
    }
    for (char **word = words; *word; word++) {
        if (node_find(scope->map, *word))
            return true;
    }
    return false;
}

static bool key_applies(const struct scope *scope, const struct key *key)
{
    g_auto(GStrv) terms = g_strsplit(key->needs ? key->needs : "", " ", 0);
    for (char **term = terms; *term; term++) {
        if (!term_holds(scope, *term))
            return false;
    }
    return true;
}

// A key of the wrong kind of layer is no misspelling, so the error says where it belongs.
static const struct section *section_that_has(const struct section *section, const char *name)
{
    bool is_kind =
        section == &child_section || section == &spark_section || section == &scene_section;
    for (int i = 0; i < LAYER_TYPE_COUNT; i++)
        is_kind |= layer_kinds[i]->section == section;
    if (section == &emitter_section && g_str_equal(name, "up"))
        return section_find(section, "birth")->section;
    if (section == &morph_section && section_find(&slide_section, name))
        return &slide_section;
    const struct section *home = section_of_layer_key(name);
    if (!home && section_find(&child_section, name))
        home = &child_section;
    if (!home && section_find(&spark_section, name))
        home = &spark_section;
    if (!home && section_find(&scene_section, name))
        home = &scene_section;
    return is_kind ? home : NULL;
}

static bool check_known(const struct scope *scope, const struct node *entry)
{
    if (section_find(scope->section, entry->key))
        return true;
    struct error *error = scope->reader->error;
    place_fail(entry->key_place, error, "unknown key \"%.80s\" in %s", entry->key,
               scope->section->noun);
    if (synonym_suggest(error, scope->section, entry->key))
        return false;
    const struct section *home = section_that_has(scope->section, entry->key);
    if (home)
        return place_fail(entry->key_place, error, "unknown key \"%s\" in %s; it belongs %s %s",
                          entry->key, scope->section->noun,
                          home == &scene_section ? "at the top of" : "in", home->noun);

    const char *names[SECTION_MAX_KEYS + 1] = {0};
    for (int i = 0, count = 0; i < scope->key_count; i++) {
        if (!g_strv_contains(names, scope->keys[i]->name))
            names[count++] = scope->keys[i]->name;
    }
    if (strstr(entry->key, "\u00a0")) {
        g_strlcat(error->message, "; it holds a no-break space", sizeof error->message);
        return false;
    }
    return suggest_in_error(error, entry->key, names);
}

// A lenient reader takes the key out, and goes on.
static bool pass_over(const struct scope *scope, const struct node *entry)
{
    g_autoptr(GString) needs = g_string_new(NULL);
    for (int i = 0; i < scope->key_count; i++) {
        if (strcmp(scope->keys[i]->name, entry->key) != 0)
            continue;
        g_autofree char *words = key_describe_needs(scope->keys[i], '"');
        g_string_append_printf(needs, "%s%s", needs->len ? ", or " : "", words);
    }
    if (!scope->reader->lenient)
        return place_fail(entry->key_place, scope->reader->error, "\"%s\" has no effect unless %s",
                          entry->key, needs->str);
    idle_note(scope->reader, entry, needs->str);
    node_remove((struct node *)scope->map, (struct node *)entry);
    return true;
}

static bool fail_missing(const struct scope *scope, const struct key *key)
{
    g_autofree char *needs = key->needs ? key_describe_needs(key, '"') : NULL;
    return place_fail(scope->map->place, scope->reader->error, "%s needs \"%s\"%s%s",
                      scope->section->noun, key->name, needs ? " when " : "", needs ? needs : "");
}

// Or NULL.
static const char *implied_choice(const struct scope *scope, const struct key *key)
{
    g_auto(GStrv) names = g_strsplit(key->implied ? key->implied : "", "|", 0);
    for (char **name = names; *name; name++) {
        if (node_find(scope->map, *name))
            return node_find(scope->map, *name)->key;
    }
    return NULL;
}

static bool read_default(const struct scope *scope, const struct key *key, void *field)
{
    struct reader *reader = scope->reader;
    const char *implied = implied_choice(scope, key);
    const char *text = implied ? implied : key_initial(key, reader->version);
    const struct node *node = implied ? NULL : node_find(scope->defaults, key->name);
    if (!node && !text)
        return true;
    if (!node)
        node = document_parse_value(reader->arena, text, "a default", reader->error);
    return node && field_read(reader, key, node, field);
}

// A lone item needs no list round it.
static bool read_items(struct reader *reader, const struct key *key, const struct node *node,
                       struct list *list)
{
    bool lone = node->kind != NODE_LIST;
    list->count = lone ? 1 : node->count;
    if (list->count > key->most_items)
        return reader_fail(reader, node, "there may be at most %d, not %d", key->most_items,
                           list->count);
    list->items = arena_allocate(reader->arena, list->count * key->item_size);
    const struct node *item = lone ? node : node->first;
    for (int i = 0; i < list->count; i++, item = item->next) {
        if (!section_read(reader, key->section, item, NULL,
                          (char *)list->items + i * key->item_size))
            return false;
    }
    return true;
}

static bool read_key(const struct scope *scope, const struct key *key)
{
    struct reader *reader = scope->reader;
    const struct node *node = node_find(scope->map, key->name);
    bool applies = key_applies(scope, key);
    if (node && !applies && !pass_over(scope, node))
        return false;
    node = applies ? node : NULL;
    if (!node && applies && key->required && scope->given)
        return fail_missing(scope, key);

    bool present = node;
    if (key->type == KEY_GROUP && key->present && node && node->kind == NODE_TEXT &&
        parse_flag(node->text, &present))
        node = NULL;
    if (key->present)
        *(bool *)(scope->target + key->present - 1) = present;

    void *field = scope->target + key->offset;
    reader->key = key->name;
    reader->in_audio = scope->target == (const char *)&reader->draft->audio;
    if (key->type == KEY_GROUP)
        return section_read(reader, key->section, node, key_initial(key, reader->version), field);
    if (key->type == KEY_LIST)
        return !node || read_items(reader, key, node, field);
    if (!key->size)
        return true;
    return node ? field_read(reader, key, node, field) : read_default(scope, key, field);
}

const struct node *section_read(struct reader *reader, const struct section *section,
                                const struct node *node, const char *defaults, void *target)
{
    static const struct node nothing = {.kind = NODE_MAP};
    struct scope scope = {.reader = reader, .section = section, .given = node, .target = target};
    scope.key_count = section_keys(section, scope.keys);
    scope.map = node ? section_expand(reader->arena, section, node) : &nothing;
    if (scope.map->kind != NODE_MAP) {
        place_fail(scope.map->place, reader->error,
                   "%s is a map of keys and values, such as \"%s: ...\", not %s", section->noun,
                   section->keys->name, node_describe(reader->arena, scope.map));
        return NULL;
    }
    for (const struct node *entry = scope.map->first; entry; entry = entry->next) {
        if (!check_known(&scope, entry))
            return NULL;
    }
    if (defaults)
        scope.defaults = document_parse_value(reader->arena, defaults, "a default", reader->error);

    scope.key_count = section_own_keys(section, scope.keys);
    for (int first = 0, end = 0; first < scope.key_count; first = end) {
        const struct key *key = scope.keys[first];
        for (end = first + 1;
             end < scope.key_count && strcmp(scope.keys[end]->name, key->name) == 0; end++) {
            if (!key_applies(&scope, key))
                key = scope.keys[end];
        }
        if (!read_key(&scope, key))
            return NULL;
    }
    return scope.map;
}
