// There is a particle for each point or visible cell of the slide that has more, and the other's
// take turns to share them out. Both ways of matching are transport: `grid` just stretches each
// slide's box to a cube first, and ignores colour.
#include "cli/morph/model_match.h"

#include "cli/base/memo.h"
#include "cli/morph/oklab.h"
#include "cli/morph/points.h"
#include "gles/base/maths.h"
#include "gles/base/parallel.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>

enum { GRAIN = 1 << 15, SAMPLES = 4096 };

// Pixels between a mesh's points, unless the slide counts them.
static const double SPACING = 0.9;

struct side {
    const struct cells *cells; // NULL for a model
    uint32_t *visible;         // the cell of each point
    struct point_set set;      // in the layer's space
    size_t particle_count;
    float linear[256];
    float weights[POINT_AXES], center[POINT_AXES], scale; // give a point's coordinates
    struct point *points;
};

struct pairing {
    struct side sides[2];
    bool is_none[2], has_two; // pictures or models, and not the same one twice
    uint32_t *partners;       // only then
    struct transition *transition;
    struct memo *memo; // or NULL
};

static bool is_model(const struct slide *slide)
{
    return slide->picture && slide->picture->kind == PICTURE_MODEL;
}

bool slides_have_model(const struct slide *slides)
{
    return is_model(&slides[0]) || is_model(&slides[1]);
}

static bool place_model(struct picture_cache *cache, const struct scene *scene,
                        const struct morph *morph, const struct picture *picture,
                        struct point_set *set, struct error *error)
{
    struct room room = framing_room(scene, &morph->framing);
    double pixels = MIN(room.width, room.height);
    struct sampling_plan plan = {picture->modelling.points,
                                 SPACING / pixels,
                                 {room.width / pixels, room.height / pixels},
                                 scene->height / pixels};
    if (!picture_sample(cache, picture, plan, set, error))
        return false;
    double middle[3] = {0}, frame[2] = {scene->width, scene->height};
    for (int axis = 0; axis < 2; axis++) {
        const double lengths[] = {[BOUNDS_BOX] = set->high[axis] - set->low[axis],
                                  [BOUNDS_SPHERE] = 1,
                                  [BOUNDS_TURNTABLE] = plan.room[axis]};
        double length = pixels * lengths[picture->modelling.bounds];
        middle[axis] =
            framing_edge(scene, &morph->framing, axis, length) + (length - frame[axis]) / 2;
    }
    middle[1] = -middle[1];
    for (size_t i = 0; i < set->count; i++) {
        for (int axis = 0; axis < 3; axis++)
            set->positions[i][axis] =
                (float)((set->positions[i][axis] * pixels + middle[axis]) / scene->height);
        set->sizes[i] = (float)(set->sizes[i] * pixels / scene->height);
    }
    point_set_measure(set);
    return true;
}

static bool list_cells(struct side *side, const struct cells *cells)
{
    const struct grid *grid = &cells->grid;
    size_t all = (size_t)grid->columns * grid->rows;
    struct point_set *set = &side->set;
    side->cells = cells;
    side->visible = malloc(all * sizeof *side->visible);
    set->positions = calloc(all, sizeof *set->positions);
    set->colors = malloc(all * sizeof *set->colors);
    if (!side->visible || !set->positions || !set->colors)
        return false;
    for (size_t i = 0; i < all; i++) {
        // A blank picture is its last cell.
        if (!cells->image.pixels[4 * i + 3] && (set->count || i + 1 < all))
            continue;
        size_t column = i % grid->columns, row = i / grid->columns;
        set->positions[set->count][0] = (float)(grid->left + (double)column * grid->cell);
        set->positions[set->count][1] = (float)(grid->top - (double)row * grid->cell);
        memcpy(set->colors[set->count], &cells->image.pixels[4 * i], sizeof *set->colors);
        side->visible[set->count++] = (uint32_t)i;
    }
    point_set_measure(set);
    return true;
}

static size_t point_of(const struct side *side, size_t particle)
{
    return particle * side->set.count / side->particle_count;
}

static void locate(const struct side *side, size_t particle, float at[POINT_AXES])
{
    size_t point = point_of(side, particle);
    const uint8_t *color = side->set.colors[point];
    memcpy(at, side->set.positions[point], sizeof *side->set.positions);
    oklab(side->linear[color[0]], side->linear[color[1]], side->linear[color[2]], at + 3);
    for (int a = 0; a < POINT_AXES; a++)
        at[a] = at[a] * side->weights[a] - side->center[a];
}

// Gives the RMS distance from its centre, roughly, and sets `scale` to the furthest.
static float measure_side(struct side *side, const struct morph *morph)
{
    const struct point_set *set = &side->set;
    bool stretches = morph->match == MATCH_GRID;
    for (int level = 0; level < 256; level++)
        side->linear[level] = (float)srgb_to_linear(level / 255.0);
    for (int a = 0; a < 3; a++) {
        side->weights[a] = stretches ? 1 / MAX(set->high[a] - set->low[a], 1e-3F) : 1;
        side->weights[3 + a] = stretches ? 0 : (float)sqrt(morph->color_weight);
    }
    double sums[POINT_AXES] = {0}, variance = 0;
    for (uint32_t i = 0; i < SAMPLES; i++) {
        float at[POINT_AXES];
        locate(side, maths_hash(i) * side->particle_count >> 32, at);
        for (int a = 0; a < POINT_AXES; a++) {
            sums[a] += at[a] / (double)SAMPLES;
            variance += (double)at[a] * at[a] / SAMPLES;
        }
    }
    side->scale = MAX(side->weights[3], 1e-3F); // OKLab spans at most 1 on each axis
    for (int a = 0; a < POINT_AXES; a++) {
        side->center[a] = (float)sums[a];
        variance -= sums[a] * sums[a];
        if (a < 3)
            side->scale = MAX(side->scale, (set->high[a] - set->low[a]) * side->weights[a]);
    }
    return (float)sqrt(MAX(variance, 0)) + 1e-3F * side->scale;
}

static void make_points(void *context, size_t begin, size_t end)
{
    const struct side *side = context;
    for (size_t i = begin; i < end; i++) {
        float at[POINT_AXES];
        locate(side, i, at);
        side->points[i].id = (uint32_t)i;
        for (int a = 0; a < POINT_AXES; a++)
            side->points[i].at[a] = (int16_t)CLAMP(at[a] * side->scale, -POINT_REACH, POINT_REACH);
    }
}

static char *name_match(const struct side sides[2], size_t count)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    for (int i = 0; i < 2; i++)
        g_checksum_update(sum, (const guchar *)sides[i].points,
                          (gssize)(count * sizeof(struct point)));
    return g_strconcat("partners ", g_checksum_get_string(sum), NULL);
}

static bool find_partners(struct pairing *pairing, const struct morph *morph, size_t count,
                          int threads)
{
    struct side *sides = pairing->sides;
    float spreads[2] = {measure_side(&sides[0], morph), measure_side(&sides[1], morph)};
    float reach = MAX(sides[0].scale / spreads[0], sides[1].scale / spreads[1]);
    for (int i = 0; i < 2; i++) {
        sides[i].scale = POINT_REACH / (reach * spreads[i]);
        if (!(sides[i].points = malloc(count * sizeof *sides[i].points)))
            return false;
        parallel_for(threads, count, GRAIN, make_points, &sides[i]);
    }
    g_autofree char *key = pairing->memo ? name_match(sides, count) : NULL;
    if (key && (pairing->partners = memo_recall(pairing->memo, key, NULL)))
        return true;
    size_t size = count * sizeof *pairing->partners;
    if (!(pairing->partners = malloc(size)) ||
        !points_match(sides[0].points, sides[1].points, count, threads, pairing->partners))
        return false;
    if (key)
        memo_keep(pairing->memo, key, pairing->partners, size);
    return true;
}

static void fill_end(const struct side *side, size_t particle, bool is_none, uint16_t cell[2],
                     uint8_t color[4], struct model_home *home)
{
    size_t point = point_of(side, particle);
    memcpy(color, side->set.colors[point], sizeof *side->set.colors);
    if (is_none || (particle > 0 && point_of(side, particle - 1) == point))
        color[3] = 0;
    *home = (struct model_home){.normal = 0};
    if (side->cells) {
        cell[0] = (uint16_t)(side->visible[point] % side->cells->grid.columns);
        cell[1] = (uint16_t)(side->visible[point] / side->cells->grid.columns);
        return;
    }
    memcpy(cell, &side->set.sizes[point], sizeof *side->set.sizes);
    memcpy(home->at, side->set.positions[point], sizeof home->at);
    home->normal = normal_pack(side->set.normals[point]);
}

static void make_pairs(void *context, size_t begin, size_t end)
{
    const struct pairing *pairing = context;
    const struct transition *transition = pairing->transition;
    const bool *is_none = pairing->is_none;
    for (size_t i = begin; i < end; i++) {
        struct cell_pair *pair = &transition->pairs[i];
        fill_end(&pairing->sides[is_none[0]], i, is_none[0], pair->from, pair->from_color,
                 &transition->homes[0][i]);
        fill_end(&pairing->sides[!is_none[1]], pairing->partners ? pairing->partners[i] : i,
                 is_none[1], pair->to, pair->to_color, &transition->homes[1][i]);
    }
}

static bool pair_sides(struct pairing *pairing, const struct morph *morph, int threads)
{
    struct side *sides = pairing->sides;
    struct transition *transition = pairing->transition;
    size_t count = MAX(sides[0].set.count, sides[1].set.count);
    sides[0].particle_count = sides[1].particle_count = transition->count = count;
    if (pairing->has_two && !find_partners(pairing, morph, count, threads))
        return false;
    transition->pairs =
        malloc(MAX(count, 1) * (sizeof(struct cell_pair) + 2 * sizeof(struct model_home)));
    if (!transition->pairs)
        return false;
    for (int i = 0; i < 2; i++) {
        const struct side *side = &sides[pairing->is_none[i] ? 1 - i : i];
        transition->homes[i] = (struct model_home *)(transition->pairs + count) + i * count;
        transition->on_model[i] = !side->cells;
        struct grid spacing = {.cell = side->set.sizes ? side->set.sizes[0] : 0};
        *(i ? &transition->to : &transition->from) = side->cells ? side->cells->grid : spacing;
    }
    parallel_for(threads, count, GRAIN, make_pairs, pairing);
    return true;
}

bool match_models(struct picture_cache *cache, const struct scene *scene, const struct morph *morph,
                  const struct slide slides[2], const struct cells cells[2],
                  struct transition *transition, struct error *error)
{
    struct pairing pairing = {.transition = transition, .memo = picture_cache_memo(cache)};
    pairing.has_two =
        slides[0].picture && slides[1].picture && slides[0].picture != slides[1].picture;
    bool done = true;
    for (int i = 0; done && i < 2; i++) {
        struct side *side = &pairing.sides[i];
        pairing.is_none[i] = !slides[i].picture;
        if (is_model(&slides[i]))
            done = place_model(cache, scene, morph, slides[i].picture, &side->set, error);
        else if (slides[i].picture)
            done = list_cells(side, &cells[i]) || error_out_of_memory(error);
    }
    done = done && (pair_sides(&pairing, morph, picture_cache_threads(cache)) ||
                    error_out_of_memory(error));
    for (int i = 0; i < 2; i++) {
        point_set_clear(&pairing.sides[i].set);
        free(pairing.sides[i].visible);
        free(pairing.sides[i].points);
    }
    free(pairing.partners);
    return done;
}
