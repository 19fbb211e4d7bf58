#include "gles/system/grains.h"

#include "gles/system/morph_transfer.h"

#include <math.h>
#include <stdlib.h>

enum { RANKS = 1 << RANK_BITS };
_Static_assert((CHUNK_MOST - 1) >> INDEX_BITS == 0, "an index fits beside its rank");

static uint rank_of(const uvec4 state, int queue)
{
    return (state[3] >> 16 * queue & 0xffff) >> (16 - RANK_BITS);
}

static void sort_queue(uint *sorted, const uvec4 *states, uint count, int queue)
{
    uint starts[RANKS + 1] = {0};
    for (uint i = 0; i < count; i++)
        starts[rank_of(states[i], queue) + 1]++;
    for (int rank = 0; rank < RANKS; rank++)
        starts[rank + 1] += starts[rank];
    for (uint i = 0; i < count; i++) {
        uint rank = rank_of(states[i], queue);
        sorted[starts[rank]++] = rank << INDEX_BITS | i;
    }
}

bool grains_queue(struct cell_chunk *cells, struct device *device, struct error *error)
{
    void *states = morph_read_planes(cells, CELL_STATE, CELL_STATE + 1, device, error);
    if (!states)
        return false;
    size_t count = cells->count;
    cells->queues = malloc(2 * count * sizeof(uint));
    uvec4 *plane = calloc(count, sizeof *plane);
    bool ready = plane && cells->queues;
    for (int queue = 0; ready && queue < 2; queue++) {
        uint *sorted = cells->queues + queue * count;
        sort_queue(sorted, states, cells->count, queue);
        for (size_t i = 0; i < count; i++)
            plane[i][queue] = sorted[i];
    }
    free(states);
    bool queued = ready ? morph_write_plane(cells, CELL_QUEUES, plane, device, error)
                        : error_out_of_memory(error);
    free(plane);
    return queued;
}

// How many ranks have their turn before a moment, within a span over which turns are spread.
static double ranks_before(double moment, double span)
{
    return moment <= 0 ? 0 : moment >= span ? RANKS : moment / span * RANKS;
}

split_block grains_split(const morph_block *block, bool tiles, double open, double close)
{
    if (!tiles)
        return (split_block){.end = RANKS};
    if (block->landed)
        return (split_block){.landing = true};
    uint left = (uint)ceil(ranks_before(close, block->scatter));
    if (block->lingers)
        return (split_block){.end = left};
    if (block->even && block->to_none)
        return (split_block){false, (uint)ranks_before(open - block->gather, block->scatter), left};
    double homing = (1.0 - block->land.stagger) * block->gather;
    uint landed = (uint)ranks_before(open - block->scatter - homing, block->gather);
    if (block->from_none && block->crossfade < 0)
        return (split_block){true, landed,
                             (uint)ceil(ranks_before(close - block->scatter, block->gather))};
    if (landed > 0)
        return (split_block){true, landed, RANKS};
    return (split_block){.end = left};
}

static uint count_before(const uint *queue, uint count, uint rank)
{
    uint low = 0;
    for (uint high = count; low < high;) {
        uint middle = low + (high - low) / 2;
        if (queue[middle] >> INDEX_BITS < rank)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static uint64_t id_count(const struct cell_chunk *cells, uint grains, bool every)
{
    return every ? (uint64_t)cells->count * grains
                 : cells->count + (uint64_t)cells->split_count * grains;
}

uint64_t grains_select(struct cell_chunk *cells, int count, split_block split, uint grains)
{
    uint64_t ids = 0;
    for (struct cell_chunk *own = cells; own < cells + count; own++) {
        const uint *queue = own->queues + (split.landing ? own->count : 0);
        own->split_first = count_before(queue, own->count, split.first);
        own->split_count = count_before(queue, own->count, split.end) - own->split_first;
        ids += id_count(own, grains, false);
    }
    return ids;
}

void grains_find_chunk(const struct cell_chunk *cells, uint grains, bool every, struct chunk *chunk)
{
    uint64_t first = 0;
    while (first + id_count(cells, grains, every) <= chunk->first)
        first += id_count(cells++, grains, every);
    uint64_t left = first + id_count(cells, grains, every) - chunk->first;
    chunk->count = left < chunk->count ? (uint)left : chunk->count;
    chunk->buffer = cells->buffer;
    glUniform4ui(UNIFORM_GRAINS, (uint)first, cells->first, cells->count, cells->split_first);
}
