// What may be added to a picture, as plain data. Lengths are shares of the frame's shorter side,
// and colours are sRGB-encoded, 0 to 1, with straight alpha.
#pragma once

#include <stdbool.h>

// A colour, or one that is worked out: a tint from what lies behind, and a fill from the picture.
struct paint {
    enum paint_kind { PAINT_NONE, PAINT_DERIVED, PAINT_COLOR } kind;
    double color[4];
};

struct plate {
    bool present;
    double color[4];
    double padding[2]; // at the sides, and above and below
    double radius;     // of the corners
};

struct outline {
    bool present;
    double color[4];
    double width;
};

struct drop_shadow {
    bool present;
    double color[4];
    double blur;      // twice the standard deviation, as in CSS
    double offset[2]; // y is up
};

// In the order in which they are applied.
struct dressing {
    struct paint tint;
    double corner_radius;
    struct outline outline;
    struct plate plate;
    struct drop_shadow shadow;
};
