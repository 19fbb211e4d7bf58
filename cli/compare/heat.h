// A picture of where two frames differ, and by how much.
#pragma once

#include "gles/scene/assets.h"

enum { HEAT_STOP_COUNT = 5 };

struct heat_stop {
    int error;
    uint8_t color[3];
};

// The scale is the same for every frame, and its first colour stands out from any background.
extern const struct heat_stop heat_stops[HEAT_STOP_COUNT];

// Opaque. Unchanged pixels show the picture in dim grey.
struct image heat_map(const struct image *picture, const uint8_t *errors);
