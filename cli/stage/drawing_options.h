// The flags that say how frames are drawn.
#pragma once

#include "cli/base/flag.h"
#include "cli/preset/preset.h"
#include "gles/renderer.h"

struct drawing_options {
    enum pipeline pipeline;
    bool draft;
    int64_t block_limit, state_limit;
};

extern const struct flag drawing_flags[]; // --pipeline, --draft and the limits
extern const char *const pipeline_names[];

// Call once on a loaded preset. Checks that the pipeline can draw it, and makes a draft of it if
// one was asked for, with a digest of its own.
bool drawing_apply(const struct drawing_options *options, struct preset *preset,
                   struct error *error);
