// One try at loading a preset, which prints nothing.
#pragma once

#include "cli/preset/preset.h"

#include <glib.h>

struct trial {
    bool lenient;    // a key whose needs don't hold is idle, rather than an error
    GPtrArray *idle; // gets a message for each key without effect, in place of what it held
    int version;     // is set to the preset's
};

struct preset *preset_try(const struct preset_source *source, const struct preset_options *options,
                          struct trial *trial, struct error *error);
