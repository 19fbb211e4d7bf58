// Corners are joined by where they lie, since STL shares none, and other formats part them at
// seams. assimp's smoothing gives a shared vertex one normal, even on an edge, and names no edges.
#include "cli/media/model/mesh_creases.h"

#include "gles/base/parallel.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

enum { GRAIN = 4096, MOST_NEIGHBOURS = 64 };

// The cosines of 32 and 12 degrees. Twelve sides make a cylinder, and eight don't; but where facets
// are meant, only the finest are taken for a curve.
static const double SHARP = 0.848, FINE = 0.978;

struct facet {
    float normal[3];  // unit, or 0
    float weights[3]; // of each corner: the area times the angle there
};

struct joining {
    struct mesh *mesh;
    uint32_t *joints;  // of each vertex: the first that lies there
    uint32_t *starts;  // of each joint's corners; the next joint's start is their end
    uint32_t *corners; // each is three times its triangle, plus 0, 1 or 2
    struct facet *facets;
};

static void find_cell(const struct vertex *vertex, int32_t cell[3])
{
    for (int axis = 0; axis < 3; axis++)
        cell[axis] = (int32_t)((vertex->at[axis] + 1.0) * 0x1p19 + 0.5);
}

static bool join_vertices(const struct mesh *mesh, uint32_t *joints)
{
    size_t mask = ((size_t)2 << g_bit_storage(mesh->vertex_count)) - 1;
    uint32_t *table = calloc(mask + 1, sizeof *table); // vertices, from 1
    if (!table)
        return false;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        int32_t cell[3], other[3];
        find_cell(&mesh->vertices[i], cell);
        size_t slot = maths_hash(maths_hash(maths_hash(cell[0]) + cell[1]) + cell[2]) & mask;
        for (; table[slot]; slot = (slot + 1) & mask) {
            find_cell(&mesh->vertices[table[slot] - 1], other);
            if (memcmp(cell, other, sizeof cell) == 0)
                break;
        }
        table[slot] = table[slot] ? table[slot] : i + 1;
        joints[i] = table[slot] - 1;
    }
    free(table);
    return true;
}

static uint32_t joint_of(const struct joining *joining, size_t triangle, size_t corner)
{
    return joining->joints[joining->mesh->triangles[triangle].corners[corner % 3]];
}

static void list_corners(const struct joining *joining)
{
    const struct mesh *mesh = joining->mesh;
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++)
        joining->starts[joint_of(joining, i / 3, i)]++;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        joining->starts[i + 1] += joining->starts[i];
    for (size_t i = 3 * mesh->triangle_count; i-- > 0;)
        joining->corners[--joining->starts[joint_of(joining, i / 3, i)]] = (uint32_t)i;
}

// Near enough for a weight, and the same with every C library.
static double angle_between(struct vector a, struct vector b)
{
    double cosine = vector_dot(a, b), size = MIN(fabs(cosine), 1);
    double acute = sqrt(1 - size) * (M_PI / 2 - 0.17 * size);
    return cosine < 0 ? M_PI - acute : acute;
}

static void measure_facets(void *context, size_t begin, size_t end)
{
    const struct joining *joining = context;
    const struct mesh *mesh = joining->mesh;
    for (size_t i = begin; i < end; i++) {
        const uint32_t *corners = mesh->triangles[i].corners;
        struct facet *facet = &joining->facets[i];
        struct vector normal = mesh_face_normal(mesh, &mesh->triangles[i]), sides[3];
        vector_store(facet->normal, vector_unit(normal, (struct vector){0}));
        if (!mesh->rounded)
            continue;
        for (int j = 0; j < 3; j++)
            sides[j] =
                vector_unit(vector_plus(vector_of_floats(mesh->vertices[corners[(j + 1) % 3]].at),
                                        vector_of_floats(mesh->vertices[corners[j]].at), -1),
                            VECTOR_X);
        double area = sqrt(vector_dot(normal, normal));
        for (int j = 0; j < 3; j++)
            facet->weights[j] =
                (float)(area * (M_PI - angle_between(sides[j], sides[(j + 2) % 3])));
    }
}

static uint32_t count_at(const struct joining *joining, uint32_t joint)
{
    return joining->starts[joint + 1] - joining->starts[joint];
}

// At the hub of a fan, some stand for all.
static struct vector round_corner(const struct joining *joining, uint32_t joint, struct vector own)
{
    struct vector sum = {0};
    uint32_t step = count_at(joining, joint) / MOST_NEIGHBOURS | 1;
    for (uint32_t i = joining->starts[joint]; i < joining->starts[joint + 1]; i += step) {
        const struct facet *facet = &joining->facets[joining->corners[i] / 3];
        struct vector normal = vector_of_floats(facet->normal);
        if (vector_dot(normal, own) > (joining->mesh->means_facets ? FINE : SHARP))
            sum = vector_plus(sum, normal, 1e12 * facet->weights[joining->corners[i] % 3]);
    }
    return vector_unit(sum, own);
}

// A sheet whose other side is a second triangle in the same place has no crease for that.
static bool is_crease(const struct joining *joining, uint32_t from, uint32_t to, struct vector own)
{
    uint32_t joint = count_at(joining, from) < count_at(joining, to) ? from : to;
    uint32_t far = joint == from ? to : from;
    if (count_at(joining, joint) > MOST_NEIGHBOURS)
        return false;
    for (uint32_t i = joining->starts[joint]; i < joining->starts[joint + 1]; i++) {
        uint32_t corner = joining->corners[i];
        struct vector normal = vector_of_floats(joining->facets[corner / 3].normal);
        double cosine = vector_dot(normal, own);
        if (cosine < SHARP && cosine > -0.98 && vector_dot(normal, normal) > 0 &&
            (joint_of(joining, corner / 3, corner + 1) == far ||
             joint_of(joining, corner / 3, corner + 2) == far))
            return true;
    }
    return false;
}

static void judge_triangles(void *context, size_t begin, size_t end)
{
    const struct joining *joining = context;
    struct mesh *mesh = joining->mesh;
    for (size_t i = begin; i < end; i++) {
        struct vector own = vector_of_floats(joining->facets[i].normal);
        for (int j = 0; j < 3; j++) {
            if (is_crease(joining, joint_of(joining, i, j + 1), joint_of(joining, i, j + 2), own))
                mesh->creases[i] |= (uint8_t)(1 << j);
            if (mesh->rounded)
                vector_store(mesh->rounded[i][j],
                             round_corner(joining, joint_of(joining, i, j), own));
        }
    }
}

static bool lacks_normals(const struct mesh *mesh)
{
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        if (!vertex_has_normal(&mesh->vertices[i]))
            return true;
    }
    return false;
}

bool mesh_find_creases(struct mesh *mesh, int threads, struct error *error)
{
    size_t triangles = mesh->triangle_count;
    struct joining joining = {mesh, malloc(mesh->vertex_count * sizeof *joining.joints),
                              calloc(mesh->vertex_count + 1, sizeof *joining.starts),
                              malloc(3 * triangles * sizeof *joining.corners),
                              malloc(triangles * sizeof *joining.facets)};
    bool ready =
        joining.joints && joining.starts && joining.corners && joining.facets &&
        (mesh->creases = calloc(triangles, sizeof *mesh->creases)) &&
        (!lacks_normals(mesh) || (mesh->rounded = malloc(triangles * sizeof *mesh->rounded))) &&
        join_vertices(mesh, joining.joints);
    if (ready) {
        list_corners(&joining);
        parallel_for(threads, triangles, GRAIN, measure_facets, &joining);
        parallel_for(threads, triangles, GRAIN, judge_triangles, &joining);
    }
    free(joining.joints);
    free(joining.starts);
    free(joining.corners);
    free(joining.facets);
    return ready || error_out_of_memory(error);
}
