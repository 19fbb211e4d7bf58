// A layer's particles on the device, ready for either pipeline or for a dump.
#pragma once

#include "gles/system/morph.h"

struct swarm {
    struct device *device;
    const struct scene *scene;
    const struct layer *layer;
    struct lineage lineage;
    struct features features; // of the particles and their shape; a pipeline adds its own
    int samples;

    uint generations;
    uint64_t count; // an emitter's ids
    struct cells cells;

    layer_block block;
    GLuint uniforms, table, sprite;
};

// A run of ids for one dispatch or draw.
struct chunk {
    uint first, count;
    GLuint cells; // a morph's planes
    int next;
};

// The swarm starts zeroed, and is released whether or not this succeeds.
bool swarm_prepare(struct swarm *swarm, struct device *device, const struct scene *scene, int layer,
                   const struct assets *assets, size_t block_limit, struct error *error);
void swarm_release(struct swarm *swarm);

// Brings the particles to a part of a frame's shutter, and binds what their shaders read.
bool swarm_advance(struct swarm *swarm, struct shutter frame, struct shutter part,
                   struct error *error);

// Sends the block, after the caller has added its view.
void swarm_send(const struct swarm *swarm);

// Steps a zeroed chunk through the ids, and sets the current program's `chunk` uniform.
// An emitter's chunks are no longer than `most`.
bool swarm_next_chunk(const struct swarm *swarm, struct chunk *chunk, uint most);
