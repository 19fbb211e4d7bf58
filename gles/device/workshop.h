// What the parts of a renderer share.
#pragma once

#include "gles/device/context.h"
#include "gles/scene/assets.h"
#include "gles/scene/request.h"

struct workshop {
    struct device *device;
    const struct scene *scene;
    struct assets assets;
    struct renderer_options options; // with the block limit that holds
};
