// The compute rasterizer: draws a layer into one band's integer sums.
#pragma once

#include "gles/device/timer.h"
#include "gles/draw/lighting.h"
#include "gles/draw/marks.h"

struct canvas {
    const struct workshop *shop;
    struct lighting lighting;
    struct marks marks;
    struct trace trace; // of the layer that was drawn last
    GLuint sums, planes, queue;
    uint queue_length; // of each size class's list
    uint queue_most;
    bool hazy;                    // some volume has specks that are coarse enough to need a haze
    bool mixed[SCENE_MAX_LAYERS]; // the layer has proved to be more than specks
    int first_solid;              // the first layer that hides others, or the count of layers
};

// The canvas starts zeroed, and is released whether or not this succeeds.
bool canvas_prepare(struct canvas *canvas, const struct workshop *shop, struct swarm *swarms,
                    struct band largest, struct error *error);
void canvas_release(struct canvas *canvas);

// What the film must know to take a layer's sums.
struct drawn {
    enum blend blend;
    bool occludes, veil, haze; // as in shaders/features.def
    int samples;
    struct trace trace;
    struct laid laid; // where there are no sums
    bool continues;   // the next layer is part of the same volume, and adds to the same sums
};

struct drawn canvas_drawn(const struct canvas *canvas, const struct swarm *swarm);

bool canvas_start_frame(struct canvas *canvas, struct shutter shutter, struct timer *timer,
                        struct error *error);
bool canvas_start_band(struct canvas *canvas, struct band band, struct error *error);

// Leaves the sums bound, for the film to take and clear.
bool canvas_draw(struct canvas *canvas, struct swarm *swarm, struct band band,
                 struct shutter shutter, struct timer *timer, struct error *error);
