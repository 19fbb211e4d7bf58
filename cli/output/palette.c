// Pixels are counted in a grid of colours. The grid's cells are split into groups where that
// removes the most error, and the groups' means are then refined by k-means.
#include "cli/output/palette.h"

#include <float.h>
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

void census_add(struct census *census, const uint8_t *pixels, size_t count)
{
    const int drop = 8 - CELL_BITS;
    census->total += count;
    for (const uint8_t *pixel = pixels; pixel < pixels + 3 * count; pixel += 3) {
        uint32_t index = 0, color = 0;
        for (int c = 0; c < 3; c++) {
            index = index << CELL_BITS | pixel[c] >> drop;
            color = color << 8 | pixel[c];
        }
        struct cell *cell = &census->cells[index];
        cell->count++;
        for (int c = 0; c < 3; c++)
            cell->sums[c] += pixel[c];
        cell->leader = cell->lead ? cell->leader : color;
        cell->lead += cell->leader == color ? 1 : -1;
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

static int nearest(const struct point *centers, int count, const float color[3])
{
    int best = 0;
    float least = FLT_MAX;
    for (int i = 0; i < count; i++) {
        float r = centers[i].color[0] - color[0], g = centers[i].color[1] - color[1],
              b = centers[i].color[2] - color[2], distance = r * r + g * g + b * b;
        if (distance < least) {
            least = distance;
            best = i;
        }
    }
    return best;
}

// The first `fixed` centres stay where they are.
static void refine(struct point *centers, int fixed, int count, const struct point *points,
                   size_t point_count)
{
    double sums[PALETTE_SIZE][4] = {0};
    for (const struct point *point = points; point < points + point_count; point++) {
        double *sum = sums[nearest(centers, count, point->color)];
        for (int c = 0; c < 3; c++)
            sum[c] += (double)point->weight * point->color[c];
        sum[3] += point->weight;
    }
    for (int i = fixed; i < count; i++)
        for (int c = 0; sums[i][3] > 0 && c < 3; c++)
            centers[i].color[c] = (float)(sums[i][c] / sums[i][3]);
}

struct palette palette_choose(const struct census *census)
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
        refine(centers, fixed, palette.count, points, point_count);
    for (int i = fixed; i < palette.count; i++)
        for (int c = 0; c < 3; c++)
            palette.colors[i] = palette.colors[i] << 8 | (uint32_t)lroundf(centers[i].color[c]);
    return palette;
}
