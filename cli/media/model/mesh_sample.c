// Points drawn at random leave holes, and so do points spread over each triangle by itself. Here
// three square lattices fill space, and each triangle takes the points at which the lines of the
// lattice that it most nearly faces pass through it. So neighbours continue one pattern.
//
// That alone is thinner on a slope, by as much as the root of 3. The lattice's cells have spare
// points at their centres, of which a slope takes just enough to make the density even.
#include "cli/media/model/mesh_sample.h"

#include "gles/base/parallel.h"

#include <glib.h>
#include <stdlib.h>

enum { BLOCK = 1024 }; // the most triangles in a piece of work

// The lattice's share of the points where it is faced squarely. Spares make up the rest, and some
// are left out to make the count exact.
static const double LATTICE_SHARE = 0.9;

// A point's size on a sharp edge, and how it grows with each cell's distance from it.
static const double EDGE_SIZE = 0.3, EDGE_GROWTH = 0.7;

// Askew, since a wire or a rim that ran along a lattice's lines could lie wholly between them.
static const struct vector AXES[3] = {
    {0.9316, 0.3108, -0.1885}, {-0.2670, 0.9370, 0.2253}, {0.2466, -0.1596, 0.9559}};

struct tally {
    size_t fixed, spare;
};

struct sampling {
    const struct mesh *mesh;
    double density;        // lattice cells along a unit
    size_t block;          // triangles
    struct tally *tallies; // of each block; and then of all those before it
    struct tally total, excess;
    struct levels levels;
    struct point_set *set; // NULL while counting
};

// A triangle as one lattice sees it, in cells.
struct flat {
    const struct triangle *triangle;
    double x[3], y[3];
    int order[3];    // its corners, by y
    uint32_t spares; // the share that it takes, of 2^32
};

static bool flatten(const struct sampling *sampling, const struct triangle *triangle,
                    struct flat *flat)
{
    struct vector normal = mesh_face_normal(sampling->mesh, triangle);
    int faced = 0;
    double most = 0;
    for (int axis = 0; axis < 3; axis++) {
        double facing = fabs(vector_dot(normal, AXES[axis]));
        faced = facing > most ? axis : faced;
        most = MAX(facing, most);
    }
    if (most == 0)
        return false;
    double spares = sqrt(vector_dot(normal, normal)) / (most * LATTICE_SHARE) - 1;
    flat->spares = (uint32_t)(CLAMP(spares, 0, 1) * UINT32_MAX);
    flat->triangle = triangle;
    for (int i = 0; i < 3; i++) {
        struct vector at = vector_of_floats(sampling->mesh->vertices[triangle->corners[i]].at);
        flat->x[i] = vector_dot(at, AXES[(faced + 1) % 3]) * sampling->density + 0.137;
        flat->y[i] = vector_dot(at, AXES[(faced + 2) % 3]) * sampling->density + 0.291;
        int place = i;
        for (; place > 0 && flat->y[flat->order[place - 1]] > flat->y[i]; place--)
            flat->order[place] = flat->order[place - 1];
        flat->order[place] = i;
    }
    return true;
}

// Two triangles that share an edge both work it out from its lower end, and so agree.
static double crossing(const struct flat *flat, int lower, int upper, double y)
{
    int a = flat->order[lower], b = flat->order[upper];
    return flat->x[a] + (flat->x[b] - flat->x[a]) * ((y - flat->y[a]) / (flat->y[b] - flat->y[a]));
}

// The share of the usual size that a point has. Near a sharp edge it is smaller, or the squares of
// the two faces would cross there, and show as stitches.
static float size_at(const struct sampling *sampling, const struct triangle *triangle,
                     const float shares[3])
{
    const struct mesh *mesh = sampling->mesh;
    uint8_t creases = mesh->creases[triangle - mesh->triangles];
    double size = 1;
    for (int i = 0; creases && i < 3; i++) {
        if (!(creases >> i & 1))
            continue;
        struct vector normal = mesh_face_normal(mesh, triangle);
        struct vector side =
            vector_plus(vector_of_floats(mesh->vertices[triangle->corners[(i + 1) % 3]].at),
                        vector_of_floats(mesh->vertices[triangle->corners[(i + 2) % 3]].at), -1);
        double away = shares[i] * sqrt(vector_dot(normal, normal) / vector_dot(side, side));
        size = MIN(size, EDGE_SIZE + EDGE_GROWTH * away * sampling->density);
    }
    return (float)size;
}

static void place_point(const struct sampling *sampling, const struct flat *flat, double x,
                        double y, size_t index)
{
    double parts[3], sum = 0;
    for (int i = 0; i < 3; i++) {
        int a = (i + 1) % 3, b = (i + 2) % 3;
        sum += parts[i] =
            fabs((flat->x[a] - x) * (flat->y[b] - y) - (flat->x[b] - x) * (flat->y[a] - y)) + 1e-30;
    }
    float shares[3];
    struct vector at = {0};
    for (int i = 0; i < 3; i++) {
        const struct vertex *corner = &sampling->mesh->vertices[flat->triangle->corners[i]];
        double share = parts[i] / sum;
        at = vector_plus(at, vector_of_floats(corner->at), share);
        shares[i] = (float)share;
    }
    struct point_set *set = sampling->set;
    vector_store(set->positions[index], at);
    set->sizes[index] = size_at(sampling, flat->triangle, shares);
    mesh_look(sampling->mesh, flat->triangle, shares, &sampling->levels, set->colors[index],
              set->normals[index]);
}

// How many of the first so many are kept, when an excess is left out evenly.
static size_t kept_of(size_t first, size_t total, size_t excess)
{
    return excess ? first - first * excess / total : first;
}

static size_t kept_before(const struct sampling *sampling, struct tally tally)
{
    return kept_of(tally.fixed, sampling->total.fixed, sampling->excess.fixed) +
           kept_of(tally.spare, sampling->total.spare, sampling->excess.spare);
}

// Even rows are the lattice's, and odd ones the spares'.
static void sample_row(const struct sampling *sampling, const struct flat *flat, int64_t row,
                       struct tally *tally)
{
    double y = (double)row / 2, shift = row & 1 ? 0.5 : 0;
    double one = crossing(flat, 0, 2, y);
    double other = y < flat->y[flat->order[1]] ? crossing(flat, 0, 1, y) : crossing(flat, 1, 2, y);
    int64_t end = (int64_t)ceil(MAX(one, other) - shift);
    for (int64_t column = (int64_t)ceil(MIN(one, other) - shift); column < end; column++) {
        // Any share of these ranks lies evenly over the plane.
        uint32_t rank = (uint32_t)column * 0xc13fa9a9U + (uint32_t)((row - 1) / 2) * 0x91e10da6U;
        if (row & 1 && rank >= flat->spares)
            continue;
        struct tally before = *tally;
        *(row & 1 ? &tally->spare : &tally->fixed) += 1;
        if (!sampling->set)
            continue;
        size_t index = kept_before(sampling, before);
        if (kept_before(sampling, *tally) > index)
            place_point(sampling, flat, (double)column + shift, y, index);
    }
}

static void sample_block(void *context, size_t begin, size_t end)
{
    const struct sampling *sampling = context;
    struct tally *own = &sampling->tallies[begin / sampling->block];
    struct tally tally = sampling->set ? *own : (struct tally){0};
    for (size_t i = begin; i < end; i++) {
        struct flat flat;
        if (!flatten(sampling, &sampling->mesh->triangles[i], &flat))
            continue;
        int64_t last = (int64_t)ceil(2 * flat.y[flat.order[2]]);
        for (int64_t row = (int64_t)ceil(2 * flat.y[flat.order[0]]); row < last; row++)
            sample_row(sampling, &flat, row, &tally);
    }
    *own = tally;
}

static size_t count_points(struct sampling *sampling, int threads)
{
    size_t triangles = sampling->mesh->triangle_count;
    parallel_for(threads, triangles, sampling->block, sample_block, sampling);
    sampling->total = (struct tally){0};
    for (size_t i = 0; i * sampling->block < triangles; i++) {
        struct tally own = sampling->tallies[i];
        sampling->tallies[i] = sampling->total;
        sampling->total.fixed += own.fixed;
        sampling->total.spare += own.spare;
    }
    return sampling->total.fixed + sampling->total.spare;
}

// Makes the lattice just fine enough for the count. False for a mesh of mere lines, whose rows
// would be too many to walk.
static bool choose_density(struct sampling *sampling, double area, size_t count, int threads)
{
    const double finest = 1e6;
    double wanted = (double)count + 2 * sqrt((double)count);
    sampling->density = sqrt(LATTICE_SHARE * wanted / area);
    while (sampling->density < finest) {
        size_t found = count_points(sampling, threads);
        if (found >= count) {
            sampling->excess.spare = MIN(found - count, sampling->total.spare);
            sampling->excess.fixed = found - count - sampling->excess.spare;
            return true;
        }
        sampling->density *= sqrt(MIN(wanted / MAX((double)found, 1), 4));
    }
    return false;
}

static bool make_room(struct point_set *set, size_t count, struct error *error)
{
    *set = (struct point_set){count, malloc(count * sizeof *set->positions),
                              malloc(count * sizeof *set->colors),
                              .normals = malloc(count * sizeof *set->normals),
                              .sizes = malloc(count * sizeof *set->sizes)};
    if (set->positions && set->colors && set->normals && set->sizes)
        return true;
    point_set_clear(set);
    return error_out_of_memory(error);
}

bool mesh_sample(const struct mesh *mesh, double area, size_t count, int threads,
                 struct point_set *set, struct error *error)
{
    struct sampling sampling = {mesh, .block = CLAMP(mesh->triangle_count / 64, 1, BLOCK)};
    sampling.tallies = g_new(struct tally, mesh->triangle_count / sampling.block + 1);
    *set = (struct point_set){0};
    bool ready = choose_density(&sampling, area, count, threads)
                     ? make_room(set, count, error)
                     : error_set(error, STATUS_BAD_INPUT,
                                 "its triangles are too small for its size to be seen; it may have "
                                 "a stray part far from the rest");
    if (ready) {
        levels_fill(&sampling.levels);
        sampling.set = set;
        parallel_for(threads, mesh->triangle_count, sampling.block, sample_block, &sampling);
    }
    g_free(sampling.tallies);
    return ready;
}
