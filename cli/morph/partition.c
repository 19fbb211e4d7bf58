// Binary space partitions: a span is cut by a plane across its longest direction, again and again.
#include "cli/morph/points.h"
#include "gles/base/maths.h"
#include "gles/base/parallel.h"

#include <glib.h>
#include <math.h>

enum { SAMPLES = 16, LEAST_FOR_A_THREAD = 1 << 14 };

struct halves {
    struct span spans[2];
    size_t unit, leaf;
    uint32_t seeds[2];
    int threads;
};

struct span span_part(struct span span, size_t begin, size_t end)
{
    return (struct span){span.from + begin, span.to ? span.to + begin : NULL,
                         span.scratch + 2 * begin, end - begin};
}

static int take_samples(struct span span, uint32_t seed, float samples[SAMPLES][POINT_AXES])
{
    int count = (int)MIN(span.count, SAMPLES);
    float mean[POINT_AXES] = {0};
    for (int s = 0; s < count; s++) {
        size_t i = span.count <= SAMPLES ? (size_t)s : maths_hash(seed + s) * span.count >> 32;
        for (int a = 0; a < POINT_AXES; a++)
            mean[a] += samples[s][a] =
                (float)(span.from[i].at[a] + (span.to ? span.to[i].at[a] : 0));
    }
    for (int a = 0; a < POINT_AXES; a++)
        mean[a] /= (float)count;
    for (int s = 0; s < count; s++)
        for (int a = 0; a < POINT_AXES; a++)
            samples[s][a] -= mean[a];
    return count;
}

// Power iteration on a few samples, from a random start. One round only leans toward the longest
// direction, and more rounds come nearer to it.
static void choose_direction(struct span span, uint32_t seed, int32_t direction[POINT_AXES])
{
    float samples[SAMPLES][POINT_AXES], axis[POINT_AXES];
    int count = take_samples(span, seed, samples);
    for (int a = 0; a < POINT_AXES; a++)
        axis[a] = (float)(int32_t)maths_hash(~seed - a) * 0x1p-31F;
    for (int round = 0; round < (seed ? 1 : 3); round++) {
        float next[POINT_AXES] = {0}, longest = 1e-9F;
        for (int s = 0; s < count; s++) {
            float along = 0;
            for (int a = 0; a < POINT_AXES; a++)
                along += samples[s][a] * axis[a];
            for (int a = 0; a < POINT_AXES; a++)
                next[a] += samples[s][a] * along;
        }
        for (int a = 0; a < POINT_AXES; a++)
            longest = MAX(longest, fabsf(next[a]));
        for (int a = 0; a < POINT_AXES; a++)
            axis[a] = next[a] / longest;
    }
    for (int a = 0; a < POINT_AXES; a++)
        direction[a] = (int32_t)(axis[a] * 4096);
}

static int32_t project(const struct point *point, const int32_t direction[POINT_AXES])
{
    const int16_t *at = point->at;
    return at[0] * direction[0] + at[1] * direction[1] + at[2] * direction[2] +
           at[3] * direction[3] + at[4] * direction[4] + at[5] * direction[5];
}

static size_t count_below(const int32_t *keys, size_t count, int32_t limit)
{
    uint32_t below = 0;
    size_t whole = count / 4 * 4; // a loop with nothing left over is vectorised
    for (size_t i = 0; i < whole; i++)
        below += keys[i] < limit;
    for (size_t i = whole; i < count; i++)
        below += keys[i] < limit;
    return below;
}

// The key that sorting would put at `*rank`, which becomes the number of equal keys before it.
// Nothing branches on a key, since such a branch is mispredicted half of the time.
static int32_t select_key(const int32_t *keys, size_t count, size_t *rank, int32_t *kept)
{
    for (;;) {
        int32_t a = keys[count / 4], b = keys[count / 2], c = keys[count * 3 / 4];
        int32_t pivot = MAX(MIN(a, b), MIN(MAX(a, b), c));
        size_t below = count_below(keys, count, pivot);
        size_t above = count - count_below(keys, count, pivot + 1);
        bool is_below = *rank < below;
        if (!is_below && *rank < count - above) {
            *rank -= below;
            return pivot;
        }
        *rank -= is_below ? 0 : count - above;
        int32_t flip = is_below ? 0 : -1;
        size_t left = 0;
        for (size_t i = 0; i < count; i++) {
            int32_t key = kept[left] = keys[i];
            left += (key ^ flip) < (pivot ^ flip);
        }
        keys = kept;
        count = left;
    }
}

static void swap_points(struct point *points, size_t i, size_t j)
{
    struct point held = points[i];
    points[i] = points[j];
    points[j] = held;
}

// Moves the `first` points that lie furthest back along the direction to the front.
static void cut(struct span span, size_t first, const int32_t direction[POINT_AXES])
{
    int32_t *keys = span.scratch, *strays = span.scratch + span.count;
    for (size_t i = 0; i < span.count; i++)
        keys[i] =
            project(&span.from[i], direction) + (span.to ? project(&span.to[i], direction) : 0);
    size_t ties = first;
    int32_t border = select_key(keys, span.count, &ties, strays);
    // Those on the wrong side are listed in order, so the two halves of the list change places.
    size_t count = 0;
    for (size_t i = 0; i < span.count; i++) {
        bool is_tied = (keys[i] == border) & (ties > 0);
        ties -= is_tied;
        strays[count] = (int32_t)i;
        count += ((keys[i] < border) | is_tied) != (i < first);
    }
    for (size_t i = 0; i < count / 2; i++) {
        swap_points(span.from, strays[i], strays[count / 2 + i]);
        if (span.to)
            swap_points(span.to, strays[i], strays[count / 2 + i]);
    }
}

static void partition_halves(void *context, size_t begin, size_t end)
{
    const struct halves *halves = context;
    for (size_t i = begin; i < end; i++)
        span_partition(halves->spans[i], halves->unit, halves->leaf, halves->seeds[i],
                       halves->threads);
}

void span_partition(struct span span, size_t unit, size_t leaf, uint32_t seed, int threads)
{
    if (span.count <= leaf)
        return;
    while (unit >= span.count)
        unit /= 2;
    // A seeded cut is off centre, or the same pairs would always be kept apart.
    size_t share = seed ? 96 + (seed >> 26) : 128;
    size_t first = MAX(1, (span.count * share / 256 + unit / 2) / unit) * unit;
    int32_t direction[POINT_AXES];
    choose_direction(span, seed, direction);
    cut(span, first, direction);
    struct halves halves = {
        .spans = {span_part(span, 0, first), span_part(span, first, span.count)},
        .unit = unit,
        .leaf = leaf,
        .seeds = {seed ? maths_hash(seed + 1) | 1 : 0, seed ? maths_hash(seed + 2) | 1 : 0},
        .threads = threads * 2 / 3,
    };
    if (threads > 1 && span.count >= LEAST_FOR_A_THREAD)
        parallel_for(2, 2, 1, partition_halves, &halves);
    else
        partition_halves(&halves, 0, 2);
}
