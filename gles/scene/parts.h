// What several types of layer are made of.
#pragma once

#include "gles/scene/value.h"

#include <stdint.h>

enum { CURL_MAX_OCTAVES = 6 };

struct scene;
struct picture; // the caller's own type; the renderer only hands it back

struct rational {
    int64_t numerator, denominator;
};

// Structs of the type that its comment names.
struct list {
    void *items;
    int count;
};

enum fit { FIT_CONTAIN, FIT_COVER, FIT_STRETCH };

enum anchor {
    ANCHOR_CENTER,
    ANCHOR_TOP,
    ANCHOR_BOTTOM,
    ANCHOR_LEFT,
    ANCHOR_RIGHT,
    ANCHOR_TOP_LEFT,
    ANCHOR_TOP_RIGHT,
    ANCHOR_BOTTOM_LEFT,
    ANCHOR_BOTTOM_RIGHT,
};

// Where in the frame a layer's pictures go.
struct framing {
    enum fit fit;
    double scale[2]; // shares of the frame's width and height
    enum anchor anchor;
    double margin[2]; // at the sides, and above and below, as shares of its shorter side
};

struct curl {
    double strength; // RMS speed, units a second
    double size;     // of the largest swirls
    int octaves;
    double roughness; // each octave's speed, as a share of the one before
    double depth;     // how freely it moves along z, 0 to 1
    double evolve;    // how fast the field changes, in cycles a second
};
