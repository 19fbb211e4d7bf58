// Glow at many scales: a pyramid of ever smaller copies of the film's light, summed back up.
#pragma once

#include "gles/device/program.h"
#include "gles/scene/scene.h"

enum { BLOOM_MOST_LEVELS = 16 };

struct pyramid {
    struct device *device;
    GLuint buffer;
    int count;
    struct level {
        uint width, height, first;
        float weight;
    } levels[BLOOM_MOST_LEVELS];
};

// Fills in the block's bloom_size and bloom_shift. A band's top must be a multiple of 16.
void pyramid_prepare(struct pyramid *pyramid, struct device *device, const struct scene *scene,
                     film_block *block);
void pyramid_release(struct pyramid *pyramid);

// From the first level, which gather.comp filled, to the finished glow in its place.
bool pyramid_blur(struct pyramid *pyramid, struct error *error);
