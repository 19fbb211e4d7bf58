// Optimal transport between the visible cells of two slides. There is a particle for each cell of
// the slide that has more, and the other's cells take turns to share them out.
#include "cli/morph/match.h"
#include "cli/morph/oklab.h"
#include "cli/morph/points.h"
#include "gles/base/maths.h"
#include "gles/base/parallel.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>

enum { CELL_AXES = 5, GRAIN = 1 << 15, STATISTICS_SAMPLES = 4096 };

struct side {
    const struct cells *cells;
    uint32_t *visible; // indices of cells, in reading order
    size_t visible_count, particle_count;
    float linear[256]; // by sRGB level
    float color_scale;
    float center[CELL_AXES], scale; // from position and colour to a point's coordinates
    struct point *points;           // one for each particle
};

struct pairing {
    struct side from, to;
    uint32_t *partners;
    struct cell_pair *pairs;
};

static struct cell_end find_cell(const struct side *side, size_t particle)
{
    size_t share = particle * side->visible_count;
    uint32_t cell = side->visible[share / side->particle_count];
    uint32_t columns = side->cells->grid.columns;
    return (struct cell_end){(int)(cell % columns), (int)(cell / columns),
                             .shows = share % side->particle_count < side->visible_count};
}

// Where the grid stands doesn't matter: moving a whole set changes every pairing's cost alike.
static void locate(const struct side *side, size_t particle, float at[CELL_AXES])
{
    struct cell_end cell = find_cell(side, particle);
    const struct grid *grid = &side->cells->grid;
    const uint8_t *color =
        side->cells->image.pixels + ((size_t)cell.row * grid->columns + cell.column) * 4;
    at[0] = (float)(cell.column * grid->cell);
    at[1] = (float)(cell.row * grid->cell);
    oklab(side->linear[color[0]], side->linear[color[1]], side->linear[color[2]], at + 2);
    for (int a = 2; a < CELL_AXES; a++)
        at[a] *= side->color_scale;
}

static bool side_fill(struct side *side, const struct cells *cells, double color_weight)
{
    side->cells = cells;
    side->color_scale = (float)sqrt(color_weight);
    for (int level = 0; level < 256; level++)
        side->linear[level] = (float)srgb_to_linear(level / 255.0);
    uint32_t count = cells->image.width * cells->image.height;
    side->visible = malloc(MAX(count, 1) * sizeof *side->visible);
    for (uint32_t i = 0; side->visible && i < count; i++)
        if (cells->image.pixels[(size_t)i * 4 + 3])
            side->visible[side->visible_count++] = i;
    return side->visible;
}

// Finds the centre, and gives the RMS distance from it, both roughly.
static float measure_spread(struct side *side)
{
    double sums[CELL_AXES] = {0}, variance = 0;
    for (uint32_t i = 0; i < STATISTICS_SAMPLES; i++) {
        float at[CELL_AXES];
        locate(side, maths_hash(i) * side->particle_count >> 32, at);
        for (int a = 0; a < CELL_AXES; a++) {
            sums[a] += at[a];
            variance += (double)at[a] * at[a] / STATISTICS_SAMPLES;
        }
    }
    for (int a = 0; a < CELL_AXES; a++) {
        side->center[a] = (float)(sums[a] / STATISTICS_SAMPLES);
        variance -= sums[a] * sums[a] / STATISTICS_SAMPLES / STATISTICS_SAMPLES;
    }
    return (float)(sqrt(fmax(variance, 0)) + side->cells->grid.cell);
}

// The furthest that any coordinate can be from the centre. OKLab spans at most 1 on each axis.
static float measure_reach(const struct side *side)
{
    const struct grid *grid = &side->cells->grid;
    float across = fmaxf(side->center[0], (float)(grid->columns * grid->cell) - side->center[0]);
    float down = fmaxf(side->center[1], (float)(grid->rows * grid->cell) - side->center[1]);
    return fmaxf(fmaxf(across, down), side->color_scale);
}

// Scaling one set doesn't change the best pairing either. Giving both the same spread keeps a
// pair's midpoint equally sensitive to its two ends.
static void choose_scales(struct side *from, struct side *to)
{
    float from_spread = measure_spread(from), to_spread = measure_spread(to);
    float reach = fmaxf(measure_reach(from) / from_spread, measure_reach(to) / to_spread);
    from->scale = POINT_REACH / (reach * from_spread);
    to->scale = POINT_REACH / (reach * to_spread);
}

static void make_points(void *context, size_t begin, size_t end)
{
    const struct side *side = context;
    for (size_t i = begin; i < end; i++) {
        float at[CELL_AXES];
        locate(side, i, at);
        struct point point = {.id = (uint32_t)i};
        for (int a = 0; a < CELL_AXES; a++)
            point.at[a] = (int16_t)((at[a] - side->center[a]) * side->scale);
        side->points[i] = point;
    }
}

static void make_pairs(void *context, size_t begin, size_t end)
{
    const struct pairing *pairing = context;
    const struct side *from = &pairing->from, *to = &pairing->to;
    for (size_t i = begin; i < end; i++)
        cells_pair(from->cells, find_cell(from, i), to->cells, find_cell(to, pairing->partners[i]),
                   &pairing->pairs[i]);
}

static bool find_partners(struct pairing *pairing, size_t count, int threads)
{
    struct side *from = &pairing->from, *to = &pairing->to;
    from->particle_count = to->particle_count = count;
    from->points = malloc(count * sizeof *from->points);
    to->points = malloc(count * sizeof *to->points);
    pairing->partners = malloc(count * sizeof *pairing->partners);
    bool done = from->points && to->points && pairing->partners;
    if (done) {
        choose_scales(from, to);
        parallel_for(threads, count, GRAIN, make_points, from);
        parallel_for(threads, count, GRAIN, make_points, to);
        done = points_match(from->points, to->points, count, threads, pairing->partners);
    }
    free(from->points);
    free(to->points);
    return done;
}

static bool pair_sides(struct pairing *pairing, int threads, struct transition *transition)
{
    const struct side *from = &pairing->from, *to = &pairing->to;
    if (from->visible_count == 0 || to->visible_count == 0)
        return match_grid(from->cells, to->cells, threads, transition);
    transition->count = MAX(from->visible_count, to->visible_count);
    if (!find_partners(pairing, transition->count, threads))
        return false;
    transition->pairs = pairing->pairs = malloc(transition->count * sizeof *pairing->pairs);
    if (pairing->pairs)
        parallel_for(threads, transition->count, GRAIN, make_pairs, pairing);
    return transition->pairs;
}

bool match_transport(const struct cells *from, const struct cells *to, double color_weight,
                     int threads, struct transition *transition)
{
    struct pairing pairing = {0};
    bool done = side_fill(&pairing.from, from, color_weight) &&
                side_fill(&pairing.to, to, color_weight) &&
                pair_sides(&pairing, threads, transition);
    free(pairing.from.visible);
    free(pairing.to.visible);
    free(pairing.partners);
    return done;
}
