// The noise of formulas, in double precision. shaders/formula/noise.glsl explains it.
#pragma once

#include "gles/base/vector.h"

#include <stdbool.h>

struct simplex_place {
    struct vector at;
    double time, period; // with a period of 0 it never repeats
    uint32_t seed;
};

// Between -1 and 1.
double simplex_noise(struct simplex_place place);

// A velocity of about 1 that neither gathers nor thins, in space or else in the xy plane.
struct vector simplex_curl(struct simplex_place place, bool flat);
