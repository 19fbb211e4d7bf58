// The middles of an image's shapes, as a graph of lines one pixel wide.
#pragma once

#include "cli/media/contours.h"

// A line's end, a fork, or all that is left of a round shape.
struct joint {
    struct spot spot;
    double radius; // to the shape's nearest edge
};

struct bone {
    GArray *spots;   // a pixel apart, from one joint to the other
    double radius;   // its mean
    guint joints[2]; // a ring has one of its own at both ends
};

struct skeleton {
    GArray *joints, *bones;
};

// A shape is what is opaque, or on an opaque image what differs from the colour at its corner.
struct skeleton skeleton_find(const struct image *image);
void skeleton_clear(struct skeleton *skeleton);

// The colour at a place, which is held within the image.
void skeleton_color(const struct image *image, struct spot *spot);
