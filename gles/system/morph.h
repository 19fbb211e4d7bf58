// The particles of a morph's current transition, and their simulation.
#pragma once

#include "gles/scene/timeline.h"
#include "gles/system/values.h"

struct cell_chunk {
    GLuint buffer;
    uint first, count;
};

// Where a picture's visible cells are.
struct bounds {
    double low[2], high[2];
};

struct cells {
    struct device *device;
    const struct scene *scene;
    const struct layer *layer;
    const struct assets *assets;
    size_t block_limit;
    struct features features;

    int transition; // -1 before the first is loaded
    struct cell_chunk *chunks;
    int chunk_count;
    uint step;             // that the stored state is at
    morph_block simulated; // the uniforms that the planes were last made with
};

// The first five fields are set by the caller.
bool cells_prepare(struct cells *cells, layer_block *block, struct table *table,
                   struct error *error);
void cells_release(struct cells *cells);

// Brings the planes to a part of a frame's shutter, and fills in the block's morph. The block's
// uniform buffer and table must be bound.
bool cells_advance(struct cells *cells, layer_block *block, struct shutter frame,
                   struct shutter part, struct error *error);
