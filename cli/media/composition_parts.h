// What laying a composition out hands to drawing it.
#pragma once

#include "cli/media/composition.h"
#include "cli/media/drawing.h"

// An image, a text or a whole stack. Its places are in the composition.
struct part {
    const struct picture *picture;
    struct drawing *lettering; // or NULL
    double own[2];             // an image's size
    struct view view;          // of the content: the image, the text, or a stack's parts
    int padding[2];            // around the content, for its outline and its plate
    struct rectangle body;
};

struct composition {
    struct picture_cache *cache;
    struct room room; // its unit is smaller than was given where things had to shrink
    struct part whole;
    int part_count; // of a stack
    struct part parts[];
};
