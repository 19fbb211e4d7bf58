// A preset on a stage: the one way to a renderer. A stage takes many, together or in turn.
#pragma once

#include "cli/stage/drawing_options.h"
#include "cli/stage/overrides.h"
#include "cli/stage/stage.h"

// The flags of a command that draws a preset and encodes no clip.
struct show_options {
    struct overrides overrides;
    struct drawing_options drawing;
    struct device_options device;
};

// For a command's groups, where its options hold those at `offset`.
// clang-format off
#define SHOW_FLAG_GROUPS(offset)                                                     \
    {"Preset", override_flags, (offset) + offsetof(struct show_options, overrides)}, \
    {"Drawing", drawing_flags, (offset) + offsetof(struct show_options, drawing)},   \
    {"Device", device_flags, (offset) + offsetof(struct show_options, device)}
// clang-format on

struct show {
    struct stage *stage;
    struct preset *preset;
    struct renderer_options options; // forms, matte, timing and pulse may be set until it starts
    struct assets *assets;           // NULL until loaded or started
    struct renderer *renderer;       // NULL until started, and once stopped

    int slot;      // for show_frame: the one of two that the reader doesn't hold
    int64_t ahead; // the frame on its way to that slot, or -1
};

// Takes over the preset, even on failure, and applies the options to it. A preset that failed to
// load is NULL, and gives NULL with the error left as it is. Needs no device.
struct show *show_create(struct stage *stage, struct preset *preset,
                         const struct drawing_options *drawing, struct error *error);

// The same, for the preset that an argument names.
struct show *show_open(struct stage *stage, const char *argument,
                       const struct show_options *options, struct error *error);
void show_destroy(struct show *show);

// Optional, before starting, on any thread: pairs cells ahead of need, as assets_preload does.
bool show_load(struct show *show, int64_t first, int64_t last, struct error *error);

// Makes the renderer, and opens the stage if need be. This and the rest are for the stage's thread.
bool show_start(struct show *show, struct error *error);
void show_stop(struct show *show);

// Starts, after checking the pictures of frames `first` to `last` while the stage opens.
bool show_start_checked(struct show *show, int64_t first, int64_t last, struct error *error);

// For a reader that takes one frame at a time, borrowed until the next call. `next` is the number
// likely to be asked for after it, which is rendered meanwhile, or -1.
const struct frame *show_frame(struct show *show, int64_t number, int64_t next,
                               struct error *error);
