#include "cli/preset/keys.h"

#include <glib.h>
#include <string.h>

#define KIND(NAME, name) &name##_kind,
const struct layer_kind *const layer_kinds[] = {LAYER_TYPES(KIND)};
#define WORD(NAME, name) NAME##_WORD,
const char *const layer_type_names[] = {LAYER_TYPES(WORD) NULL};

const char *key_initial(const struct key *key, int version)
{
    return version >= 2 && key->initial_2 ? key->initial_2 : key->initial;
}

bool key_is_drawn(const struct key *key)
{
    return key->vary != VARY_TIMED && key->vary != VARY_CURVE;
}

bool key_is_curve(const struct key *key)
{
    return key->vary == VARY_CURVE || key->vary == VARY_FLIGHT;
}

static int append_sections(const struct section *section, const struct section **list, int count)
{
    for (int i = 0; i < count; i++) {
        if (list[i] == section)
            return count;
    }
    g_assert(count < SECTION_MAX_COUNT);
    list[count++] = section;
    for (size_t i = 0; i < G_N_ELEMENTS(section->includes) && section->includes[i]; i++)
        count = append_sections(section->includes[i], list, count);
    for (const struct key *key = section->keys; key->name; key++) {
        if (key->section)
            count = append_sections(key->section, list, count);
    }
    return count;
}

int section_list(const struct section *sections[SECTION_MAX_COUNT])
{
    const struct section *roots[] = {&scene_section, &look_section, &placement_section};
    int count = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(roots); i++)
        count = append_sections(roots[i], sections, count);
    for (int i = 0; i < LAYER_TYPE_COUNT; i++)
        count = append_sections(layer_kinds[i]->section, sections, count);
    return count;
}

static int append_keys(const struct section *section, const struct key **keys, int count)
{
    for (size_t i = 0; i < G_N_ELEMENTS(section->includes) && section->includes[i]; i++)
        count = append_keys(section->includes[i], keys, count);
    for (const struct key *key = section->keys; key->name; key++) {
        g_assert(count < SECTION_MAX_KEYS);
        keys[count++] = key;
    }
    return count;
}

int section_own_keys(const struct section *section, const struct key *keys[SECTION_MAX_KEYS])
{
    return append_keys(section, keys, 0);
}

int section_keys(const struct section *section, const struct key *keys[SECTION_MAX_KEYS])
{
    int count = section_own_keys(section, keys);
    return section->lent ? append_keys(section->lent, keys, count) : count;
}

const struct key *section_find(const struct section *section, const char *name)
{
    const struct key *keys[SECTION_MAX_KEYS];
    int count = section_keys(section, keys);
    for (int i = 0; i < count; i++) {
        if (strcmp(keys[i]->name, name) == 0)
            return keys[i];
    }
    return NULL;
}

// Values and pictures can be maps too. Only their own keys say so, so that a misspelt key of the
// section is still reported as one.
static bool map_is_one_value(const struct key *key, const struct node *map)
{
    if (key->type == KEY_PICTURE)
        return node_find(map, "image") || node_find(map, "video") || node_find(map, "text") ||
               node_find(map, "spans") || node_find(map, "stack");
    if (key->type != KEY_VALUE)
        return false;
    for (const struct node *entry = map->first; entry; entry = entry->next) {
        if (strspn(entry->key, "0123456789-."))
            return true;
    }
    return node_find(map, "range") || node_find(map, "each") || node_find(map, "pick");
}

struct node *section_expand(struct arena *arena, const struct section *section,
                            const struct node *node)
{
    bool is_field = section->field_shorthand && (node->kind == NODE_LIST || node_is_formula(node));
    const char *name = is_field ? section->field_shorthand : section->shorthand;
    const struct key *key = name ? section_find(section, name) : NULL;
    if (!key ||
        (node->kind == NODE_MAP && (node_find(node, key->name) || !map_is_one_value(key, node))))
        return (struct node *)node;
    struct node *map = node_create(arena, NODE_MAP, node->place);
    struct node *entry = node_create(arena, node->kind, node->place);
    entry->key = key->name;
    node_replace(entry, node);
    node_append(map, entry);
    return map;
}

int layer_type_of(const struct node *layer)
{
    int type = LAYER_TYPE_COUNT - 1;
    while (type >= 0 && !node_is(node_find(layer, "type"), layer_type_names[type]))
        type--;
    return type;
}

const struct section *section_of_layer(const struct node *layer)
{
    int type = layer_type_of(layer);
    return type < 0 ? NULL : layer_kinds[type]->section;
}

const struct section *section_of_layer_key(const char *name)
{
    for (int i = 0; i < LAYER_TYPE_COUNT; i++) {
        if (section_find(layer_kinds[i]->section, name))
            return layer_kinds[i]->section;
    }
    return NULL;
}

static void append_alternatives(GString *text, const char *list, char quote)
{
    g_auto(GStrv) words = g_strsplit(list, "|", 0);
    for (int i = 0; words[i]; i++) {
        g_string_append(text, i == 0 ? "" : words[i + 1] ? ", " : " or ");
        g_string_append_printf(text, "%c%s%c", quote, words[i], quote);
    }
}

char *key_describe_needs(const struct key *key, char quote)
{
    GString *text = g_string_new(NULL);
    g_auto(GStrv) terms = g_strsplit(key->needs, " ", 0);
    for (int i = 0; terms[i]; i++) {
        g_auto(GStrv) sides = g_strsplit(terms[i], "=", 2);
        bool negated = *sides[0] == '!';
        g_string_append(text, i ? " and " : "");
        append_alternatives(text, sides[0] + negated, quote);
        g_string_append(text, sides[1] ? " is " : negated ? " isn't given" : " is given");
        if (sides[1])
            append_alternatives(text, sides[1], quote);
    }
    return g_string_free(text, false);
}
