// The compute rasterizer: draws a layer into one band's integer sums.
#pragma once

#include "gles/device/timer.h"
#include "gles/system/swarm.h"

// Some rows of the frame, few enough for a storage block.
struct band {
    int index;
    int width, top, rows;
    uint stride; // pixels in the largest band, and so between planes
};

void band_send(struct band band);

struct canvas {
    struct device *device;
    const struct scene *scene;
    GLuint sums, planes, queue;
    uint queue_length; // of each size class's list
    uint queue_most;
    int first_solid; // the first layer that hides others, or the count of layers
};

// The canvas starts zeroed, and is released whether or not this succeeds.
bool canvas_prepare(struct canvas *canvas, struct device *device, const struct scene *scene,
                    struct band largest, size_t block_limit, struct error *error);
void canvas_release(struct canvas *canvas);

// What the film must know to take a layer's sums: the features blend, occludes and veil.
struct features canvas_features(const struct canvas *canvas, int layer);

bool canvas_start_band(struct canvas *canvas, struct band band, struct error *error);

// Leaves the sums bound, for the film to take and clear.
bool canvas_draw(struct canvas *canvas, struct swarm *swarm, struct band band,
                 struct shutter shutter, struct timer *timer, struct error *error);
