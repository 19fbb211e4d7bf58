// What the parts of a renderer share.
#pragma once

#include "gles/device/context.h"
#include "gles/device/pace.h"
#include "gles/scene/assets.h"

struct workshop {
    struct device *device;
    const struct scene *scene;
    struct assets assets;
    struct renderer_options options; // with the block limit that holds
    struct pace *pace;
    size_t *state_left;   // bytes that may still be kept between frames, only to save time
    struct swarm *swarms; // one for each layer
};
