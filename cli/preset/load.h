// One try at loading a preset, which prints nothing.
#pragma once

#include "cli/preset/preset.h"

#include <glib.h>

enum { TRIAL_EXCERPT = 512 };

struct trial {
    bool lenient;    // a key whose needs don't hold is idle, rather than an error
    GPtrArray *idle; // gets a message for each key without effect, in place of what it held
    int version;     // is set to the preset's
    char
        excerpt[TRIAL_EXCERPT]; // lines to follow the error, with a caret under a formula's mistake
};

struct preset *preset_try(const struct preset_source *source, const struct preset_options *options,
                          struct trial *trial, struct error *error);
