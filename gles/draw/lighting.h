// The grids that give lit layers their shadows, and a volume's particles their order.
#pragma once

#include "gles/draw/depth_grid.h"
#include "gles/draw/view.h"

struct lighting {
    const struct workshop *shop;
    struct swarm *swarms;
    struct vector center; // of the box
    double size;

    struct depth_grid camera, lamps[MOST_LIGHTS];
    struct depth_grid surround, openness; // for the ambient light
    struct grid_sums sums;

    struct shutter shutter;
    int ordered; // the first layer of the volume that the camera's grid holds, or -1
    struct placement lamp_frames[MOST_LIGHTS];
    light_block block;
    GLuint uniforms;
};

// It starts zeroed, and is released whether or not this succeeds. A scene with no volume and no lit
// layer costs nothing here or below.
bool lighting_prepare(struct lighting *lighting, const struct workshop *shop, struct swarm *swarms,
                      struct error *error);
void lighting_release(struct lighting *lighting);

// Fills the lights' grids.
bool lighting_start_frame(struct lighting *lighting, struct shutter shutter, struct error *error);

// Fills the camera's grid for the layers of one volume, unless it holds them already.
bool lighting_start_volume(struct lighting *lighting, int first, int end, struct error *error);

// Adds the features that drawing this layer needs.
void lighting_add_features(const struct lighting *lighting, const struct layer *layer,
                           struct features *features);

// Binds all that a layer's shaders read, for a time within the shutter.
void lighting_send(struct lighting *lighting, const struct swarm *swarm, int64_t time);
