// A scene in, frames out. Frames may be asked for in any order; rising order is fastest.
#pragma once

#include "gles/base/frame.h"
#include "gles/device/device.h"
#include "gles/scene/assets.h"

enum { RENDERER_MAX_SLOTS = 64, RENDERER_LEAST_BLOCK = 65536 };

enum pipeline { PIPELINE_COMPUTE, PIPELINE_RASTER };

struct renderer_options {
    enum pipeline pipeline;
    unsigned forms;     // 1 << FRAME_x for each form wanted beside FRAME_RGBA8
    uint8_t matte[3];   // what FRAME_YUV420 lays a transparent frame on
    size_t block_limit; // the most bytes in a storage block; 0 is the device's own limit
    bool timed;         // collect renderer_times
};

enum pass {
    PASS_SIMULATE,
    PASS_DRAW,
    PASS_RESOLVE,
    PASS_BLOOM,
    PASS_CONVERT,
    PASS_READ_BACK,
    PASS_COUNT
};

// Sums over the frames taken so far, in seconds.
struct renderer_times {
    double passes[PASS_COUNT]; // on the device
    double compiling, loading; // shaders and pictures, on the calling thread
};

struct particle_record {
    uint32_t id;
    float position[3]; // after the layer's transform
    float size;
    float color[4]; // linear, straight alpha
};

// Receives live particles in rising order of id, a run at a time.
typedef bool particle_sink(void *user, int layer, const struct particle_record *records,
                           size_t count, struct error *error);

struct renderer;

// Fails, naming the feature, if the pipeline can't draw the scene. Needs no device.
bool pipeline_accepts(enum pipeline pipeline, const struct scene *scene, struct error *error);

// Borrows the device, the scene and the assets' user. A device keeps its compiled shaders, so a
// second renderer is cheap, and several may be alive at once.
struct renderer *renderer_create(struct device *device, const struct scene *scene,
                                 const struct assets *assets,
                                 const struct renderer_options *options, struct error *error);
void renderer_destroy(struct renderer *renderer);

// Starts a frame, and returns before it is done. A slot, from 0 to RENDERER_MAX_SLOTS - 1, is the
// memory that the frame arrives in; it is allocated when first used.
bool renderer_start_frame(struct renderer *renderer, int64_t number, int slot, struct error *error);

// Waits for the slot's frame. Any thread may read it until the slot is started again or the
// renderer is destroyed. NULL if the device failed.
const struct frame *renderer_take_frame(struct renderer *renderer, int slot, struct error *error);

// The live particles at a time in seconds, layer by layer, without trails.
bool renderer_dump(struct renderer *renderer, struct rational time, particle_sink *sink, void *user,
                   struct error *error);

struct renderer_times renderer_times(const struct renderer *renderer);
