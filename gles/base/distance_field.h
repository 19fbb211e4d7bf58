// How far each pixel of a picture is from the edge of its solid part.
#pragma once

#include <stdint.h>

enum { FIELD_BORDER = 2 }; // clear pixels, added on every side

// The edge is where the alpha of RGBA pixels crosses a level, between their centres. Distances are
// in pixels, and negative inside. Some alpha must be above the level. NULL if memory ran out.
float *distance_field(const uint8_t *pixels, int width, int height, double level);
