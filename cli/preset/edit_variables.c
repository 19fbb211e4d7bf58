#include "cli/preset/edit.h"

#include "cli/base/suggest.h"
#include "cli/preset/bounds.h"
#include "cli/preset/variables.h"

#include <string.h>

struct binding {
    const char *value, *folder;
    bool declared, used;
    const char *const *fence;
};

struct expansion {
    struct arena *arena;
    GHashTable *bindings;
    GPtrArray *known; // the names that the preset declares or uses
    GPtrArray *used;
    const char *missing; // the first name that had no value, and where
    struct place missing_place;
    struct node *node;
    GPtrArray *pairs; // the names and values that it has used
    size_t bytes;
    const struct preset_witness *witness;
};

static void announce(struct expansion *expansion, const char *name, const char *initial)
{
    g_ptr_array_add(expansion->known, (char *)name);
    if (expansion->witness)
        expansion->witness->variable(expansion->witness->user, name, initial);
}

static struct binding *binding_for(struct expansion *expansion, const char *name)
{
    struct binding *binding = g_hash_table_lookup(expansion->bindings, name);
    if (!binding) {
        binding = arena_allocate(expansion->arena, sizeof *binding);
        g_hash_table_insert(expansion->bindings, arena_copy(expansion->arena, name), binding);
    }
    return binding;
}

// A missing value is reported later, since a misspelt --var is the likelier fault.
static const char *look_up(void *user, const char *name, size_t offset, struct error *error)
{
    (void)error;
    struct expansion *expansion = user;
    struct binding *binding = binding_for(expansion, name);
    if (!binding->used) {
        char *kept = arena_copy(expansion->arena, name);
        g_ptr_array_add(expansion->used, kept);
        if (!binding->declared)
            announce(expansion, kept, NULL);
        if (!binding->value && !expansion->missing) {
            expansion->missing = kept;
            expansion->missing_place = expansion->node->place;
        }
    }
    binding->used = true;
    if (binding->fence)
        expansion->node->fence = binding->fence;
    if (offset == 0 && binding->value && *binding->value)
        expansion->node->folder = binding->folder;
    const char *value = binding->value ? binding->value : "";
    if (*expansion->node->text == '=') {
        g_ptr_array_add(expansion->pairs, arena_copy(expansion->arena, name));
        g_ptr_array_add(expansion->pairs, arena_copy(expansion->arena, value));
    }
    return value;
}

static bool expand(struct expansion *expansion, struct node *node, struct error *error)
{
    for (struct node *child = node->first; child; child = child->next) {
        if (!expand(expansion, child, error))
            return false;
    }
    if (node->kind != NODE_TEXT || !strchr(node->text, '$'))
        return true;
    g_autoptr(GPtrArray) pairs = g_ptr_array_new();
    expansion->node = node;
    expansion->pairs = pairs;
    char *text = variables_substitute(node->text, look_up, expansion, error);
    if (!text)
        return place_blame(node->place, error);
    g_ptr_array_add(pairs, NULL);
    node->variables = arena_adopt(expansion->arena, g_ptr_array_steal(pairs, NULL));
    node->written = node->text;
    node->text = arena_adopt(expansion->arena, text);
    expansion->bytes += strlen(text);
    return expansion->bytes <= PRESET_MAX_TEXT ||
           place_fail(node->place, error,
                      "with its variables replaced, a preset may have at most %d MiB of text",
                      PRESET_MAX_TEXT >> 20);
}

static bool bind_defaults(struct expansion *expansion, const struct node *defaults,
                          struct error *error)
{
    if (defaults->kind != NODE_MAP)
        return place_fail(defaults->place, error, "vars: expected a map such as {photo: a.jpg}");
    for (const struct node *entry = defaults->first; entry; entry = entry->next) {
        if (entry->kind != NODE_TEXT)
            return place_fail(entry->place, error, "the variable \"%.80s\" must be text, not %s",
                              entry->key, node_describe(expansion->arena, entry));
        *binding_for(expansion, entry->key) =
            (struct binding){entry->text, entry->folder, .declared = true};
        announce(expansion, entry->key, entry->text);
    }
    return true;
}

static bool check_names(struct expansion *expansion, const struct preset_options *options,
                        struct error *error)
{
    g_ptr_array_add(expansion->known, NULL);
    for (int i = 0; i < options->variable_count; i++) {
        const struct preset_variable *given = &options->variables[i];
        const struct binding *binding = binding_for(expansion, given->name);
        if (given->optional || binding->declared || binding->used)
            continue;
        error_set(error, STATUS_BAD_INPUT, "--var %.80s: the preset has no such variable",
                  given->name);
        return suggest_in_error(error, given->name, (const char *const *)expansion->known->pdata);
    }
    const char *name = expansion->missing;
    return !name || place_fail(expansion->missing_place, error,
                               "${%.80s} has no value; give --var %.80s=VALUE, or a default under "
                               "\"vars\"",
                               name, name);
}

bool edit_variables(struct arena *arena, struct node *root, const struct preset_options *options,
                    GPtrArray *used, struct error *error)
{
    g_autoptr(GHashTable) bindings = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    struct expansion expansion = {.arena = arena,
                                  .bindings = bindings,
                                  .known = known,
                                  .used = used,
                                  .witness = options->witness};
    const struct node *defaults = node_find(root, "vars");
    if (defaults && !bind_defaults(&expansion, defaults, error))
        return false;
    for (int i = 0; i < options->variable_count; i++) {
        struct binding *binding = binding_for(&expansion, options->variables[i].name);
        binding->value = options->variables[i].value;
        binding->folder = options->variables[i].folder;
        binding->fence = options->variables[i].fence;
    }
    for (struct node *entry = root->first; entry; entry = entry->next) {
        if (entry != defaults && !expand(&expansion, entry, error))
            return false;
    }
    return check_names(&expansion, options, error);
}
