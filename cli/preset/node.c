#include "cli/preset/node.h"

#include <glib.h>
#include <string.h>

struct node *node_create(struct arena *arena, enum node_kind kind, struct place place)
{
    struct node *node = arena_allocate(arena, sizeof *node);
    *node = (struct node){.kind = kind, .place = place, .key_place = place};
    return node;
}

void node_append(struct node *parent, struct node *child)
{
    *(parent->last ? &parent->last->next : &parent->first) = child;
    parent->last = child;
    parent->count++;
    child->next = NULL;
}

void node_remove(struct node *parent, struct node *child)
{
    struct node *rest = parent->first;
    parent->first = parent->last = NULL;
    parent->count = 0;
    while (rest) {
        struct node *node = rest;
        rest = rest->next;
        if (node != child)
            node_append(parent, node);
    }
}

void node_replace(struct node *node, const struct node *contents)
{
    struct node result = *contents;
    result.next = node->next;
    result.key = node->key;
    result.key_place = node->key_place;
    *node = result;
}

struct node *node_find(const struct node *map, const char *key)
{
    struct node *entry = map && map->kind == NODE_MAP ? map->first : NULL;
    while (entry && strcmp(entry->key, key) != 0)
        entry = entry->next;
    return entry;
}

struct node *node_item(const struct node *list, long index)
{
    struct node *item = list && list->kind == NODE_LIST && index >= 0 ? list->first : NULL;
    for (; item && index > 0; index--)
        item = item->next;
    return item;
}

const char *node_variable(const struct node *node, const char *name)
{
    for (const char *const *pair = node->variables; pair && *pair; pair += 2) {
        if (strcmp(*pair, name) == 0)
            return pair[1];
    }
    return NULL;
}

bool node_is_formula(const struct node *node)
{
    return node && node->kind == NODE_TEXT && *(node->written ? node->written : node->text) == '=';
}

bool node_holds_formula(const struct node *node)
{
    const struct node *item = node->kind == NODE_LIST ? node->first : NULL;
    while (item && !node_is_formula(item))
        item = item->next;
    return item || node_is_formula(node);
}

bool node_is(const struct node *node, const char *text)
{
    return node && node->kind == NODE_TEXT && strcmp(node->text, text) == 0;
}

const char *node_describe(struct arena *arena, const struct node *node)
{
    if (node->kind == NODE_TEXT)
        return arena_adopt(arena, g_strdup_printf("\"%.80s\"", node->text));
    return node->kind == NODE_LIST ? "a list" : "a map";
}

static char *place_format(struct place place)
{
    return place.line ? g_strdup_printf("%s:%d:%d", place.file, place.line, place.column)
                      : g_strdup(place.file);
}

const char *place_text(struct arena *arena, struct place place)
{
    return arena_adopt(arena, place_format(place));
}

bool place_blame(struct place place, struct error *error)
{
    g_autofree char *text = place_format(place);
    return error_prefix(error, "%s: ", text);
}

bool place_fail(struct place place, struct error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->status = STATUS_BAD_INPUT;
    return place_blame(place, error);
}
