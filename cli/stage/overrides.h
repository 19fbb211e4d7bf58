// --set, --var and --audio, for every command that takes a preset.
#pragma once

#include "cli/base/flag.h"
#include "cli/preset/preset.h"

struct overrides {
    struct words sets, variables;
    const char *audio; // or NULL
};

extern const struct flag override_flags[];

struct preset *overrides_apply(const struct overrides *overrides,
                               const struct preset_source *source, struct error *error);

// Reads a preset from a file, "-" or a built-in name, and loads it for a pipeline.
struct preset *overrides_load(const struct overrides *overrides, const char *argument,
                              enum pipeline pipeline, struct error *error);

// Splits NAME=VALUE. Free the name with g_free; the value points into the text.
bool variable_split(const char *text, char **name, const char **value, struct error *error);
