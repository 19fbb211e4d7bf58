// The lights of a scene, which its lit layers share.
#pragma once

#include "gles/scene/parts.h"

enum { SCENE_MAX_LIGHTS = 4 };

struct lamp {
    struct value direction; // timed vector, toward it
    struct value color;     // timed colour
    struct value intensity; // timed number
};

// The box in which shadows, and the order of a volume's particles, are finest.
struct volume {
    bool has_center; // without one, it is the camera's first target
    double center[3];
    bool has_size; // without one, it is as wide as the camera first sees there
    double size;
    double detail;  // multiplies the cells along each side
    double scatter; // the share of blocked light that a white medium passes on
};
