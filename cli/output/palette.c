// Pixels are counted in a grid of colours. The grid's cells are split into groups where that
// removes the most error, and the groups' means are then refined by k-means.
#include "cli/output/palette.h"

#include "cli/output/swatches.h"
#include "gles/base/parallel.h"

#include <glib.h>
#include <math.h>
#include <stdbool.h>

enum { CELL_BITS = 6, CELL_COUNT = 1 << (3 * CELL_BITS), REFINEMENTS = 6, MAX_EXACT = 64 };
#define EXACT_SHARE 0.004 // of all pixels

struct cell {
    uint64_t count, sums[3];
    uint64_t lead; // the majority vote of Boyer and Moore: at most the count of `leader`
    uint32_t leader;
};

struct census {
    struct cell cells[CELL_COUNT];
    uint64_t total;
};

// Only the cells that it has pixels in.
struct tally {
    struct cell *cells;
    uint32_t count;
};

struct point {
    float color[3], weight;
};

struct group {
    struct point *points;
    size_t count;
    double mean[3], spread[3]; // the spread is the weighted sum of squared distances from the mean
};

struct census *census_create(void)
{
    return g_new0(struct census, 1);
}

void census_destroy(struct census *census)
{
    g_free(census);
}

static uint32_t cell_of(uint32_t color)
{
    const int drop = 8 - CELL_BITS;
    return (color >> 16 >> drop) << 2 * CELL_BITS | (color >> 8 & 255) >> drop << CELL_BITS |
           (color & 255) >> drop;
}

// Some votes for one colour.
static void vote(struct cell *cell, uint32_t color, uint64_t votes)
{
    if (cell->leader == color) {
        cell->lead += votes;
    } else if (cell->lead >= votes) {
        cell->lead -= votes;
    } else {
        cell->lead = votes - cell->lead;
        cell->leader = color;
    }
}

struct tally *tally_create(const uint8_t *pixels, const uint8_t *shown, size_t count)
{
    uint32_t *places = g_new0(uint32_t, CELL_COUNT); // among the cells, from 1
    struct tally *tally = g_new(struct tally, 1);
    *tally = (struct tally){g_new(struct cell, MIN(count, CELL_COUNT)), 0};
    for (size_t i = 0; i < count; i++, pixels += 3) {
        if (shown && !shown[i])
            continue;
        uint32_t color = pixels[0] << 16 | pixels[1] << 8 | pixels[2];
        uint32_t *place = &places[cell_of(color)];
        if (!*place) {
            tally->cells[tally->count++] = (struct cell){.leader = color};
            *place = tally->count;
        }
        struct cell *cell = &tally->cells[*place - 1];
        cell->count++;
        for (int c = 0; c < 3; c++)
            cell->sums[c] += pixels[c];
        cell->leader = cell->lead ? cell->leader : color;
        cell->lead += cell->leader == color ? 1 : -1;
    }
    g_free(places);
    return tally;
}

void tally_destroy(struct tally *tally)
{
    if (tally)
        g_free(tally->cells);
    g_free(tally);
}

void census_add(struct census *census, const struct tally *tally)
{
    for (const struct cell *own = tally->cells; own < tally->cells + tally->count; own++) {
        struct cell *cell = &census->cells[cell_of(own->leader)];
        census->total += own->count;
        cell->count += own->count;
        for (int c = 0; c < 3; c++)
            cell->sums[c] += own->sums[c];
        vote(cell, own->leader, own->lead);
    }
}

// Takes the exact colours into the palette, and returns what they leave uncovered. Weights grow
// more slowly than counts, or a dim glow would take the entries that a few bright sparks need.
static size_t collect_points(const struct census *census, struct palette *palette,
                             struct point *points)
{
    size_t count = 0;
    for (const struct cell *cell = census->cells; cell < census->cells + CELL_COUNT; cell++) {
        bool exact =
            (double)cell->lead > EXACT_SHARE * (double)census->total && palette->count < MAX_EXACT;
        if (exact)
            palette->colors[palette->count++] = cell->leader;
        uint64_t taken = exact ? cell->lead : 0, left = cell->count - taken;
        if (!left)
            continue;
        double root = sqrt((double)left);
        points[count].weight = (float)(root * sqrt(root));
        for (int c = 0; c < 3; c++) {
            uint64_t sum = cell->sums[c] - taken * (cell->leader >> (16 - 8 * c) & 255);
            points[count].color[c] = (float)((double)sum / (double)left);
        }
        count++;
    }
    return count;
}

static struct group group_of(struct point *points, size_t count)
{
    struct group group = {.points = points, .count = count};
    for (int c = 0; c < 3; c++) {
        double weight = 0, sum = 0, squares = 0;
        for (size_t i = 0; i < count; i++) {
            double value = points[i].color[c];
            weight += points[i].weight;
            sum += points[i].weight * value;
            squares += points[i].weight * value * value;
        }
        group.mean[c] = sum / weight;
        group.spread[c] = count > 1 ? squares - sum * sum / weight : 0;
    }
    return group;
}

// Parts the widest group at its mean. False if none can be parted.
static bool split_widest(struct group *groups, int count)
{
    struct group *widest = groups;
    int axis = 0;
    for (int i = 0; i < count; i++)
        for (int c = 0; c < 3; c++)
            if (groups[i].spread[c] > widest->spread[axis]) {
                widest = &groups[i];
                axis = c;
            }
    size_t low = 0;
    for (size_t i = 0; i < widest->count; i++)
        if (widest->points[i].color[axis] < widest->mean[axis]) {
            struct point point = widest->points[i];
            widest->points[i] = widest->points[low];
            widest->points[low++] = point;
        }
    if (low == 0 || low == widest->count)
        return false;
    groups[count] = group_of(widest->points + low, widest->count - low);
    *widest = group_of(widest->points, low);
    return true;
}

struct search {
    struct swatches centers;
    const struct point *points;
    uint8_t *nearest; // for each point
};

static void find_nearest(void *context, size_t begin, size_t end)
{
    const struct search *search = context;
    for (size_t i = begin; i < end; i++)
        search->nearest[i] = (uint8_t)swatches_nearest(&search->centers, search->points[i].color);
}

// The first `fixed` centres stay where they are.
static void refine(struct point *centers, int fixed, int count, const struct point *points,
                   size_t point_count, int threads)
{
    g_autofree uint8_t *found = g_malloc(point_count);
    struct search search = {.points = points, .nearest = found};
    for (int i = 0; i < count; i++)
        swatches_add(&search.centers, centers[i].color);
    parallel_for(threads, point_count, 2048, find_nearest, &search);
    double sums[PALETTE_SIZE][4] = {0};
    for (const struct point *point = points; point < points + point_count; point++) {
        double *sum = sums[found[point - points]];
        for (int c = 0; c < 3; c++)
            sum[c] += (double)point->weight * point->color[c];
        sum[3] += point->weight;
    }
    for (int i = fixed; i < count; i++)
        for (int c = 0; sums[i][3] > 0 && c < 3; c++)
            centers[i].color[c] = (float)(sums[i][c] / sums[i][3]);
}

struct palette palette_choose(const struct census *census, int threads)
{
    struct palette palette = {0};
    g_autofree struct point *points = g_new(struct point, CELL_COUNT);
    size_t point_count = collect_points(census, &palette, points);
    if (!point_count)
        return palette;

    int fixed = palette.count, group_count = 1;
    struct group groups[PALETTE_SIZE] = {group_of(points, point_count)};
    while (fixed + group_count < PALETTE_SIZE && split_widest(groups, group_count))
        group_count++;
    palette.count += group_count;

    struct point centers[PALETTE_SIZE];
    for (int i = 0; i < palette.count; i++)
        for (int c = 0; c < 3; c++)
            centers[i].color[c] = i < fixed ? (float)(palette.colors[i] >> (16 - 8 * c) & 255)
                                            : (float)groups[i - fixed].mean[c];
    for (int round = 0; round < REFINEMENTS; round++)
        refine(centers, fixed, palette.count, points, point_count, threads);
    for (int i = fixed; i < palette.count; i++)
        for (int c = 0; c < 3; c++)
            palette.colors[i] = palette.colors[i] << 8 | (uint32_t)lroundf(centers[i].color[c]);
    return palette;
}
