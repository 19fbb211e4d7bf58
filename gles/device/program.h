// Shader programs, compiled for just the features they use and kept with the device.
#pragma once

#include "gles/device/context.h"
#include "shaders/layout.h"

// shaders/features.glsl says what each means. Zero is the default there too.
struct features {
    uint traits[4], tabled[4], keyed[4], biased[4], births[4], octaves[4], orders[4];
    uint morph, depth, entries, curl, floor, loop, generations, trail, twinkle, classic;
    uint blend, shape, shutter, lens, spin, lit, occluded, veil, software, channel_lanes;
    uint first, develop, surface, light, occludes, bloom, background, picture, deep, half, raster;
};

enum { BLEND_NONE = 3 };

// Makes the program current. A name that ends in .vert brings the .frag of the same name.
// The features may be NULL.
bool program_use(struct device *device, const char *name, const struct features *features,
                 struct error *error);
void programs_destroy(struct device *device);

// Each runs the current program, and makes what it wrote visible to every later command.
void dispatch_threads(uint64_t count);
void dispatch_pixels(int width, int height);
void dispatch_barrier(void);
