// What a caller asks of a renderer beside the scene, and what comes back beside frames.
#pragma once

#include "gles/base/error.h"
#include "gles/scene/scene.h"

#include <stddef.h>

enum pipeline { PIPELINE_COMPUTE, PIPELINE_RASTER };

struct renderer_options {
    enum pipeline pipeline;
    unsigned forms;     // 1 << FRAME_x for each form wanted; 0 for FRAME_RGBA8 alone
    uint8_t matte[3];   // what FRAME_YUV420 lays a transparent frame on
    size_t block_limit; // the most bytes in a storage block; 0 is the device's own limit
    size_t state_limit; // the most bytes that stepped emitters keep; 0 follows the free memory
    int threads;        // that may paint for a software device; 0 is 1
    bool timed;         // collect renderer_times

    // Called on the renderer's thread during a long frame, with a rough share done. May be NULL.
    void (*pulse)(void *user, double share);
    void *pulse_user;

    // Asked often during a frame, with `pulse_user`. Once it is true the frame soon fails, with an
    // empty message, and the renderer is only fit to be destroyed. May be NULL.
    bool (*abandons)(void *user);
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

// Fails, naming the feature, if the pipeline can't draw the scene. Needs no device.
bool pipeline_accepts(enum pipeline pipeline, const struct scene *scene, struct error *error);
