// --set and --var, for every command that takes a preset.
#pragma once

#include "cli/base/flag.h"
#include "cli/preset/preset.h"

struct overrides {
    struct words sets, variables;
};

extern const struct flag override_flags[];

// Reads a preset from a file, "-" or a built-in name, and loads it. `audio` may be NULL.
struct preset *overrides_load(const struct overrides *overrides, const char *argument,
                              const char *audio, struct error *error);

// Splits NAME=VALUE. Free the name with g_free; the value points into the text.
bool variable_split(const char *text, char **name, const char **value, struct error *error);
