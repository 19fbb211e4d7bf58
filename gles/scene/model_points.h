// What is asked of a model, and how its points are packed for the shaders.
#pragma once

#include "gles/scene/point_set.h"

enum { MODEL_MAX_POINTS = 1 << 26 };

// A point's size over the mean distance between points. Squares of that size leave no gaps.
#define MODEL_OVERLAP 2.3

struct sampling_plan {
    size_t count;   // a cloud gives no more than it has; or 0, for all of a cloud and
    double spacing; // ... a mesh's points this far apart, where its size is 1

    // For a turntable, in the same units: the width and height to fill, and the frame's height.
    double room[2], frame;
};

// One end of a particle that lies on a model.
struct model_home {
    float at[3];
    uint32_t normal;
};

// Ten bits for each part of a unit vector or of zero, as shaders/particle/normal.glsl reads them.
static inline uint32_t normal_pack(const float normal[3])
{
    uint32_t word = 0;
    for (int axis = 0; axis < 3; axis++)
        word |= (uint32_t)(normal[axis] * 511 + 511.5F) << 10 * axis;
    return word;
}
