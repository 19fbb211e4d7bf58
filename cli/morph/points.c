// Coarse to fine. Each set is ordered into a binary tree of clusters with equal counts. The
// coarsest clusters are paired exactly; each level then hands its pairing down to the next, which
// mends it by pairing small groups exactly.
//
// Two pairs gain by changing partners only if their midpoints are closer together than half the
// difference of their journeys. So groups are made of pairs with nearby midpoints, with new borders
// every time.
#include "cli/morph/points.h"

#include "gles/base/maths.h"
#include "gles/base/parallel.h"

#include <glib.h>
#include <stdlib.h>

enum {
    MAX_LEVELS = 32,
    TREE_LEAF = 8,     // smaller clusters are halved at random, which mending soon puts right
    BLOCK_SIZE = 4096, // pairs that stay in one core's cache through a round
    PASSES = 2,        // over a block, in a round
    // Coarse levels are cheap and decide the large movements, so they get more rounds.
    LEVEL_EFFORT = 1 << 17,
    MAX_ROUNDS = 6,
};

struct level {
    struct point *from, *to; // the centres of its clusters; an id is an index
    size_t count;
};

struct round {
    struct span pairs;
    uint32_t seed;
};

struct ordering {
    struct span sets[2];
    size_t unit;
    int threads;
};

static void order_sets(void *context, size_t begin, size_t end)
{
    const struct ordering *ordering = context;
    for (size_t i = begin; i < end; i++)
        span_partition(ordering->sets[i], ordering->unit, TREE_LEAF, 0, ordering->threads);
}

static struct point *merge_neighbours(const struct point *points, size_t count)
{
    struct point *merged = malloc((count + 1) / 2 * sizeof *merged);
    for (size_t i = 0; merged && i < count; i += 2) {
        const struct point *other = &points[MIN(i + 1, count - 1)];
        for (int a = 0; a < POINT_AXES; a++)
            merged[i / 2].at[a] = (int16_t)((points[i].at[a] + other->at[a]) / 2);
        merged[i / 2].id = (uint32_t)(i / 2);
    }
    return merged;
}

// Replaces each pair of clusters by two pairs of their halves. With an odd count, the last cluster
// of each set has one half only, and the two halves left over go together.
static void descend(struct span *pairs, const struct level *finer)
{
    size_t last = finer->count - 1, coarse = pairs->count;
    bool is_odd = finer->count % 2;
    size_t spare_from = last, spare_to = last, next = finer->count;
    for (size_t i = coarse; i-- > 0;) {
        size_t from = 2 * (size_t)pairs->from[i].id, to = 2 * (size_t)pairs->to[i].id;
        if (!is_odd || (from != last && to != last)) {
            pairs->from[--next] = finer->from[from + 1];
            pairs->to[next] = finer->to[to + 1];
        } else if (from != to) {
            spare_from = from == last ? spare_from : from + 1;
            spare_to = to == last ? spare_to : to + 1;
        }
        pairs->from[i] = finer->from[from];
        pairs->to[i] = finer->to[to];
    }
    if (next > coarse) {
        pairs->from[coarse] = finer->from[spare_from];
        pairs->to[coarse] = finer->to[spare_to];
    }
    pairs->count = finer->count;
}

static void mend_block(void *context, size_t begin, size_t end)
{
    const struct round *round = context;
    struct span block = span_part(round->pairs, begin, end);
    for (int pass = 0; pass < PASSES; pass++) {
        uint32_t seed = maths_hash(round->seed + (uint32_t)begin + pass) | 1;
        span_partition(block, GROUP_SIZE, GROUP_SIZE, seed, 1);
        for (size_t i = 0; i < block.count; i += GROUP_SIZE)
            span_assign(span_part(block, i, MIN(i + GROUP_SIZE, block.count)));
    }
}

static void mend(struct span pairs, int threads)
{
    size_t rounds = CLAMP(LEVEL_EFFORT / pairs.count, 1, MAX_ROUNDS);
    for (uint32_t i = 0; i < rounds; i++) {
        struct round round = {pairs, maths_hash(maths_hash((uint32_t)pairs.count) + i) | 1};
        span_partition(pairs, BLOCK_SIZE, BLOCK_SIZE, round.seed, threads);
        parallel_for(threads, pairs.count, BLOCK_SIZE, mend_block, &round);
    }
}

static int build_levels(struct level levels[MAX_LEVELS])
{
    int top = 0;
    for (; levels[top].count > GROUP_SIZE && levels[top].from && levels[top].to; top++) {
        const struct level *level = &levels[top];
        levels[top + 1] =
            (struct level){merge_neighbours(level->from, level->count),
                           merge_neighbours(level->to, level->count), (level->count + 1) / 2};
    }
    return top;
}

static void solve_levels(const struct level *levels, int top, struct span pairs, int threads)
{
    pairs.count = levels[top].count;
    memcpy(pairs.from, levels[top].from, pairs.count * sizeof *pairs.from);
    memcpy(pairs.to, levels[top].to, pairs.count * sizeof *pairs.to);
    span_assign(pairs);
    for (int i = top - 1; i >= 0; i--) {
        descend(&pairs, &levels[i]);
        mend(pairs, threads);
    }
}

bool points_match(struct point *from, struct point *to, size_t count, int threads,
                  uint32_t *partners)
{
    struct span pairs = {malloc(count * sizeof *from), malloc(count * sizeof *to),
                         malloc(count * 2 * sizeof *pairs.scratch), count};
    struct level levels[MAX_LEVELS] = {{from, to, count}};
    int top = 0;
    bool done = pairs.from && pairs.to && pairs.scratch;
    if (done) {
        // Until there are pairs, their room serves as the second set's scratch.
        struct ordering ordering = {
            .sets = {{from, NULL, pairs.scratch, count}, {to, NULL, (int32_t *)pairs.to, count}},
            .unit = 1,
            .threads = (threads + 1) / 2,
        };
        while (ordering.unit * GROUP_SIZE < count)
            ordering.unit *= 2;
        parallel_for(threads, 2, 1, order_sets, &ordering);
        top = build_levels(levels);
        done = levels[top].from && levels[top].to;
    }
    if (done) {
        solve_levels(levels, top, pairs, threads);
        for (size_t i = 0; i < count; i++)
            partners[pairs.from[i].id] = pairs.to[i].id;
    }
    for (int i = 1; i <= top; i++) {
        free(levels[i].from);
        free(levels[i].to);
    }
    free(pairs.from);
    free(pairs.to);
    free(pairs.scratch);
    return done;
}
