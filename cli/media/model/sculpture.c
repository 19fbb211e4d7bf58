#include "cli/media/model/sculpture.h"

#include <glib.h>
#include <stdlib.h>

const char *const sculpture_names[] = {"builtin:knot", "builtin:vase", NULL};

enum { ALONG = 720, AROUND = 144 }; // quadrilaterals

// A point of a surface, and its sRGB colour.
struct spot {
    struct vector at, color;
};

static double step_between(double low, double high, double x)
{
    double t = CLAMP((x - low) / (high - low), 0, 1);
    return t * t * (3 - 2 * t);
}

static struct vector mixed(struct vector a, struct vector b, double share)
{
    return vector_plus(vector_scaled(a, 1 - share), b, share);
}

static struct vector trefoil(double degrees)
{
    return (struct vector){maths_sin(degrees) + 2 * maths_sin(2 * degrees),
                           maths_cos(degrees) - 2 * maths_cos(2 * degrees),
                           1.25 * maths_sin(3 * degrees)};
}

// A rope of five glazed strands, with gold between them, tied in a trefoil.
static struct spot knot(double along, double around)
{
    double turn = 360 * along, angle = 360 * around;
    struct vector middle = trefoil(turn);
    struct vector ahead = vector_unit(vector_plus(trefoil(turn + 0.01), middle, -1), VECTOR_X);
    struct vector side = vector_unit(vector_cross(ahead, VECTOR_Z), VECTOR_Y);
    double strand = 0.5 + 0.5 * maths_cos(5 * angle + 18 * turn);
    double radius = 0.5 + 0.12 * sqrt(strand + 0.04);
    struct vector glaze = mixed((struct vector){0.93, 0.33, 0.2}, (struct vector){0.96, 0.92, 0.85},
                                step_between(-0.25, 0.25, maths_cos(3 * turn + 180) + 0.1));
    return (struct spot){
        vector_plus(middle, vector_turned(side, ahead, -angle), radius),
        mixed((struct vector){0.85, 0.62, 0.25}, glaze, step_between(0.03, 0.1, strand))};
}

// A twisted, fluted bottle in a blue glaze that pales where it is thin, with a gold lip.
static struct spot vase(double along, double around)
{
    double height = CLAMP((along - 0.06) / 0.88, 0, 1);
    double belly = maths_exp2(-17 * (height - 0.36) * (height - 0.36));
    double flute = maths_cos(360 * (12 * around + 2.5 * height));
    double radius = 0.06 + 0.25 * belly + 0.075 * step_between(0.8, 1.1, height);
    radius *= 1 + 0.055 * flute * step_between(0.02, 0.2, height) * step_between(0.98, 0.7, height);
    double inward = CLAMP((along - 0.94) / 0.06, 0, 1);
    radius *= MIN(along / 0.06, 1) * (1 - inward);
    struct vector glaze = mixed((struct vector){0.05, 0.27, 0.55}, (struct vector){0.5, 0.82, 0.85},
                                step_between(-0.2, 1.5, flute) * (0.35 + 0.65 * height));
    double gilt = MAX(step_between(0.955, 0.96, height), step_between(0.03, 0.025, height));
    return (struct spot){{radius * maths_cos(360 * around), height - 0.2 * inward * inward,
                          radius * maths_sin(360 * around)},
                         mixed(glaze, (struct vector){0.9, 0.68, 0.3}, gilt)};
}

static void add_triangle(struct mesh *mesh, uint32_t a, uint32_t b, uint32_t c)
{
    struct triangle *triangle = &mesh->triangles[mesh->triangle_count++];
    *triangle = (struct triangle){.corners = {a, b, c}};
    struct vector normal = mesh_face_normal(mesh, triangle);
    for (int i = 0; i < 3; i++) {
        float *sum = mesh->vertices[triangle->corners[i]].normal;
        vector_store(sum, vector_plus(vector_of_floats(sum), normal, 1e4));
    }
}

bool sculpture_make(int index, struct mesh *mesh, struct error *error)
{
    uint32_t rings = index == 0 ? ALONG : ALONG + 1; // the knot's ends meet
    *mesh = (struct mesh){calloc((size_t)rings * AROUND, sizeof *mesh->vertices),
                          calloc((size_t)2 * ALONG * AROUND, sizeof *mesh->triangles),
                          calloc(1, sizeof *mesh->materials),
                          .vertex_count = (size_t)rings * AROUND, .material_count = 1};
    if (!mesh->vertices || !mesh->triangles || !mesh->materials) {
        mesh_clear(mesh);
        return error_out_of_memory(error);
    }
    mesh->materials->texture = -1;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        uint32_t ring = i / AROUND;
        struct spot spot =
            (index == 0 ? knot : vase)((double)ring / ALONG, (double)(i % AROUND) / AROUND);
        struct vertex *vertex = &mesh->vertices[i];
        vector_store(vertex->at, spot.at);
        vector_store(vertex->color,
                     (struct vector){srgb_to_linear(spot.color.x), srgb_to_linear(spot.color.y),
                                     srgb_to_linear(spot.color.z)});
    }
    for (uint32_t i = 0; i < ALONG * AROUND; i++) {
        uint32_t beside = i / AROUND * AROUND + (i + 1) % AROUND, count = rings * AROUND;
        add_triangle(mesh, i, (i + AROUND) % count, beside);
        add_triangle(mesh, beside, (i + AROUND) % count, (beside + AROUND) % count);
    }
    return true;
}
