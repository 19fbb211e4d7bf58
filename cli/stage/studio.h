// A preset, a device and a renderer, for commands that need no stream of frames.
#pragma once

#include "cli/media/picture.h"
#include "cli/stage/device_choice.h"
#include "cli/stage/drawing_options.h"

struct studio {
    const struct scene *scene;
    int64_t first, last;
    struct picture_cache *cache;
    struct chosen_device device;
    struct assets *assets;
    struct renderer *renderer;
};

// Checks the pictures that frames `first` to `last` show, and then defers interrupts. Borrows the
// scene. Call studio_close whatever the result.
bool studio_open(struct studio *studio, const struct scene *scene, int64_t first, int64_t last,
                 const struct device_options *device, const struct drawing_options *drawing,
                 struct error *error);
void studio_close(struct studio *studio);
