// Where the camera stands at a time, and how much it sees.
#pragma once

#include "gles/base/vector.h"
#include "gles/scene/scene.h"

// A frame of reference: a layer's in the scene, or the camera's.
struct placement {
    struct vector axes[3], origin;
};

struct eye {
    struct placement place; // right, down and ahead
    double focal;           // pixels
    double distance;        // to the target
};

struct eye view_eye(const struct scene *scene, int64_t time);
