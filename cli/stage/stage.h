// What outlasts any one preset: a device, opened when first needed, and decoded pictures.
#pragma once

#include "cli/media/picture.h"
#include "cli/stage/device_choice.h"
#include "cli/stage/input_watch.h"

struct stage {
    const struct device_options *options;
    int threads; // that all work on the stage may keep busy
    struct picture_cache *cache;
    struct input_watch *watch;   // over the files that the cache and its users read
    struct chosen_device chosen; // zeroed until stage_open
};

// Borrows the options, and counts threads as threads_count does. Destroy its shows before it.
struct stage *stage_create(const struct device_options *options, int64_t asked_threads);
void stage_destroy(struct stage *stage);

// Opens the device, unless it is open, for this thread alone. `check`, which may be NULL, runs
// meanwhile, as for device_choose.
bool stage_open(struct stage *stage, bool (*check)(void *user, struct error *error), void *user,
                struct error *error);

// Between one reading of a preset and the next, while it has no shows: forgets what came from
// files that have changed. It needs a cache that has been told to remember.
void stage_refresh(struct stage *stage);

// Lets the device go early, once no show has a renderer. What was chosen stays known.
void stage_close(struct stage *stage);
