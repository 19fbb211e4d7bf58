#include "cli/stage/overrides.h"

#include <glib.h>

const struct flag override_flags[] = {
    {"set", FLAG_LIST, offsetof(struct overrides, sets), .value = "KEY=VALUE",
     .help = "Change a key of the preset, such as resolution=640x360, sparks.count=1e6 or "
             "layers.0.hold=2"},
    {"var", FLAG_LIST, offsetof(struct overrides, variables), .value = "NAME=VALUE",
     .help = "Give the preset's ${NAME} a value"},
    {"audio", FLAG_TEXT, offsetof(struct overrides, audio), .value = "FILE", .offer = OFFER_FILE,
     .help = "Use this sound track in place of the preset's"},
    {0},
};

bool variable_split(const char *text, char **name, const char **value, struct error *error)
{
    const char *equals = strchr(text, '=');
    if (!equals || equals == text) {
        error_set(error, STATUS_BAD_INPUT, "--var %s: write NAME=VALUE", text);
        return false;
    }
    *name = g_strndup(text, equals - text);
    *value = equals + 1;
    return true;
}

// Reads the argument unless it is given a source.
static struct preset *load(const struct overrides *overrides, const char *argument,
                           const struct preset_source *source, enum pipeline pipeline,
                           struct error *error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) variables = g_array_new(false, false, sizeof(struct preset_variable));
    for (int i = 0; i < overrides->variables.count; i++) {
        char *name;
        const char *value;
        if (!variable_split(overrides->variables.items[i], &name, &value, error))
            return NULL;
        g_ptr_array_add(names, name);
        g_array_append_vals(variables, &(struct preset_variable){.name = name, .value = value}, 1);
    }

    struct preset_options options = {
        overrides->sets.items, overrides->sets.count,     (struct preset_variable *)variables->data,
        (int)variables->len,   .audio = overrides->audio, .pipeline = pipeline};
    struct preset_source *read = source ? NULL : preset_source_read(argument, error);
    struct preset *preset =
        source || read ? preset_load(source ? source : read, &options, error) : NULL;
    preset_source_destroy(read);
    return preset;
}

struct preset *overrides_load(const struct overrides *overrides, const char *argument,
                              enum pipeline pipeline, struct error *error)
{
    return load(overrides, argument, NULL, pipeline, error);
}

struct preset *overrides_apply(const struct overrides *overrides,
                               const struct preset_source *source, struct error *error)
{
    return load(overrides, NULL, source, PIPELINE_COMPUTE, error);
}
