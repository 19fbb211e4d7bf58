#include "cli/preset/edit.h"

#include "cli/base/parse.h"
#include "cli/base/suggest.h"
#include "cli/preset/bounds.h"
#include "cli/preset/document.h"
#include "cli/preset/keys.h"

#include <string.h>

// Follows a dotted path through the tree and through the table of keys together.
struct cursor {
    struct arena *arena;
    struct place place;
    struct error *error;
    struct node *parent, *node;
    const struct section *section; // of the node; NULL within a value
    const struct key *key;         // the row that led to the node, or NULL
    bool created;                  // the preset didn't have the node
    bool removing;                 // the value is null
};

// Searches layers and their children, and notes the names that it passes. A list of children has
// one section for all.
static bool enter_named(struct cursor *cursor, struct node *list, const struct section *children,
                        const char *name, GPtrArray *names)
{
    for (struct node *layer = list ? list->first : NULL; layer; layer = layer->next) {
        const struct node *own = node_find(layer, "name");
        const struct section *section = children ? children : section_of_layer(layer);
        if (node_is(own, name)) {
            cursor->parent = list;
            cursor->node = layer;
            cursor->section = section;
            cursor->key = NULL;
            return true;
        }
        if (own && own->text)
            g_ptr_array_add(names, (char *)own->text);
        if (enter_named(cursor, node_find(layer, "children"),
                        section == &morph_section ? &spark_section : &child_section, name, names))
            return true;
    }
    return false;
}

static bool enter_layer(struct cursor *cursor, struct node *list, const char *name)
{
    bool at_top = cursor->section == &scene_section;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    if (enter_named(cursor, list,
                    !at_top && cursor->key->type == KEY_CHILDREN ? cursor->key->section : NULL,
                    name, names))
        return true;
    for (const struct key *key = scene_section.keys; at_top && key->name; key++)
        g_ptr_array_add(names, (char *)key->name);
    g_ptr_array_add(names, NULL);

    if (at_top && section_of_layer_key(name))
        return place_fail(cursor->place, cursor->error,
                          "\"%s\" is a key of a layer; say which, as in layers.0.%s", name, name);
    place_fail(cursor->place, cursor->error, "no %s is called \"%.80s\"",
               at_top ? "key or layer" : "layer", name);
    return suggest_in_error(cursor->error, name, (const char *const *)names->pdata);
}

static void enter(struct cursor *cursor, struct node *node, const char *name)
{
    cursor->parent = cursor->node;
    cursor->created = !node;
    cursor->node = node ? node : node_create(cursor->arena, NODE_MAP, cursor->place);
    if (!node) {
        cursor->node->key = name;
        node_append(cursor->parent, cursor->node);
    }
}

// The index just past the end adds an item.
static bool enter_item(struct cursor *cursor, const char *name)
{
    const struct key *key = cursor->key;
    struct node *list = cursor->node;
    guint64 index = 0;
    if (!g_ascii_string_to_unsigned(name, 10, 0, list->count, &index, NULL)) {
        if (key && (key->type == KEY_LAYERS || key->type == KEY_CHILDREN) &&
            name[strspn(name, "0123456789")])
            return enter_layer(cursor, list, name);
        return place_fail(cursor->place, cursor->error,
                          "there is no item \"%.80s\" in a list of %d, which counts from 0", name,
                          list->count);
    }
    enter(cursor, node_item(list, (long)index), NULL);
    cursor->section = !key                      ? NULL
                      : key->type == KEY_LAYERS ? section_of_layer(cursor->node)
                                                : key->section;
    cursor->key = NULL;
    return true;
}

static bool enter_key(struct cursor *cursor, const char *name)
{
    const struct key *key = cursor->section ? section_find(cursor->section, name) : NULL;
    struct node *layers = node_find(cursor->node, "layers");
    if (!key && cursor->section == &scene_section)
        return enter_layer(cursor, layers, name);
    if (key && key->added && cursor->section == &scene_section) {
        g_autoptr(GPtrArray) names = g_ptr_array_new();
        if (enter_named(cursor, layers, NULL, name, names))
            return true;
    }
    if (key && key->replaces && !cursor->removing) {
        g_auto(GStrv) rivals = g_strsplit(key->replaces, " ", 0);
        for (char **rival = rivals; *rival; rival++)
            node_remove(cursor->node, node_find(cursor->node, *rival));
    }
    enter(cursor, node_find(cursor->node, name), name);
    cursor->key = key;
    cursor->section = !key ? NULL : key->type == KEY_PICTURE ? &picture_section : key->section;
    return true;
}

// Spells out what the preset left short, so that one part of it can change and the rest stay.
static void open_node(struct cursor *cursor)
{
    const struct key *key = cursor->key;
    struct node *node = cursor->node;
    bool flag = false;
    bool may_be_lone = key && (key->type == KEY_SLIDES || key->type == KEY_LIST);
    if (may_be_lone || (key && (key->type == KEY_LAYERS || key->type == KEY_CHILDREN))) {
        if (cursor->created)
            node->kind = NODE_LIST;
        if (node->kind == NODE_LIST || !may_be_lone)
            return;
    }
    if (cursor->created && key && key->initial && *key->initial == '[')
        node_replace(node, document_parse_value(cursor->arena, key->initial, cursor->place.file,
                                                cursor->error));
    else if (key && key->type == KEY_GROUP && node->text && parse_flag(node->text, &flag))
        node_replace(node, node_create(cursor->arena, NODE_MAP, node->place));
    else if (cursor->section)
        node_replace(node, section_expand(cursor->arena, cursor->section, node));
}

static bool step(struct cursor *cursor, const char *name)
{
    open_node(cursor);
    if (cursor->node->kind == NODE_TEXT)
        return place_fail(cursor->place, cursor->error,
                          "%s has no part \"%.80s\"; set it as a whole",
                          node_describe(cursor->arena, cursor->node), name);
    return cursor->node->kind == NODE_LIST ? enter_item(cursor, name) : enter_key(cursor, name);
}

bool edit_set(struct arena *arena, struct node *root, const char *setting, struct error *error)
{
    const char *equals = strchr(setting, '=');
    g_autofree char *path = g_strndup(setting, strcspn(setting, "="));
    struct cursor cursor = {
        .arena = arena, .error = error, .node = root, .section = &scene_section};
    cursor.place.file = arena_adopt(arena, g_strdup_printf("--set %.200s", path));
    g_auto(GStrv) names = g_strsplit(path, ".", 0);
    if (!equals || !*names || g_strv_contains((const char *const *)names, ""))
        return place_fail(cursor.place, error,
                          "expected KEY=VALUE, as in --set layers.0.count=1e6");
    if (g_strv_length(names) > PRESET_MAX_DEPTH)
        return place_fail(cursor.place, error, "nested more than %d deep", PRESET_MAX_DEPTH);
    cursor.removing = strcmp(equals + 1, "null") == 0;
    for (char **name = names; *name; name++) {
        if (!step(&cursor, arena_copy(arena, *name)))
            return false;
    }

    if (cursor.removing) {
        node_remove(cursor.parent, cursor.node);
        return !cursor.created || place_fail(cursor.place, error, "there is no such key to remove");
    }
    const struct node *value = document_parse_value(arena, equals + 1, cursor.place.file, error);
    if (!value)
        return false;
    node_replace(cursor.node, value);
    cursor.node->key_place = cursor.place;
    return true;
}
