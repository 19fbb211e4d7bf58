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

struct curl {
    double strength; // RMS speed, units a second
    double size;     // of the largest swirls
    int octaves;
    double roughness; // each octave's speed, as a share of the one before
    double depth;     // how freely it moves along z, 0 to 1
    double evolve;    // how fast the field changes, in cycles a second
};
