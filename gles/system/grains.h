// Which of a morph's cells are in flight, and so are drawn as grains; see shaders/morph/grain.glsl.
// In order of leaving, and later of landing, those cells are always one run.
#pragma once

#include "gles/system/swarm.h"
#include "shaders/morph/morph_layout.h"

// Some of a transition's cells, in one buffer.
struct cell_chunk {
    GLuint buffer;
    uint first, count;
    uint *queues; // with grains: as CELL_QUEUES, one after the other; from malloc
    uint split_first, split_count;
};

// Sorts the cells by the turns that order.comp gave them.
bool grains_queue(struct cell_chunk *cells, struct device *device, struct error *error);

// For the whole of a frame's shutter, whose ends are seconds into the transition. Unless they
// tile, grains don't look like their cell, and are always split.
split_block grains_split(const morph_block *block, bool tiles, double open, double close);

// Finds the run of split cells in each chunk, and returns how many ids are to be drawn.
uint64_t grains_select(struct cell_chunk *cells, int count, split_block split, uint grains);

// As a system's find_chunk. It also tells the current program where the ids lie. With `every`,
// the ids are of all grains, as in a dump.
void grains_find_chunk(const struct cell_chunk *cells, uint grains, bool every,
                       struct chunk *chunk);
