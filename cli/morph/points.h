// Cells as points in a space of position and colour, and the near-linear search for the pairing of
// two such sets with the least sum of squared distances.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    POINT_AXES = 6,      // a picture's cells leave the last at 0
    POINT_REACH = 16000, // no coordinate is further from zero
    GROUP_SIZE = 64,     // the most points that are paired exactly
};

struct point {
    int16_t at[POINT_AXES];
    uint32_t id;
};

// Points, or with `to` pairs of points, which are then placed by their midpoints.
struct span {
    struct point *from, *to;
    int32_t *scratch; // two for each point
    size_t count;
};

struct span span_part(struct span span, size_t begin, size_t end);

// Orders a span so that each run of `unit` is compact, and within those, each run of any power of
// two down to `leaf`. Both are powers of two. Seed 0 makes the runs as round as it can, and other
// seeds put their borders in other places.
void span_partition(struct span span, size_t unit, size_t leaf, uint32_t seed, int threads);

// Reorders `to` into the best pairing. At most GROUP_SIZE pairs.
void span_assign(struct span span);

// Sets partners[i] to the id of the point in `to` that goes with id i in `from`. Ids are indices,
// and both sets are reordered. False when memory runs out.
bool points_match(struct point *from, struct point *to, size_t count, int threads,
                  uint32_t *partners);
