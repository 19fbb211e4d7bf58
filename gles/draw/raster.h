// The textbook pipeline: draws a layer into a float texture with vertex and fragment shaders.
#pragma once

#include "gles/device/timer.h"
#include "gles/system/swarm.h"

struct raster {
    const struct workshop *shop;
    GLuint framebuffer, color, depth;
    GLuint vertex_array, indices, command;
};

// The raster starts zeroed, and is released whether or not this succeeds.
bool raster_prepare(struct raster *raster, const struct workshop *shop, struct error *error);
void raster_release(struct raster *raster);

// Leaves the whole frame's texture bound for the film. The first layer clears the depth.
bool raster_draw(struct raster *raster, struct swarm *swarm, struct shutter shutter,
                 struct timer *timer, struct error *error);
