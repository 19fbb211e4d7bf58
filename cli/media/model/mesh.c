#include "cli/media/model/mesh.h"

#include <glib.h>
#include <stdlib.h>

void mesh_clear(struct mesh *mesh)
{
    for (int i = 0; i < mesh->texture_count; i++)
        free(mesh->textures[i].pixels);
    free(mesh->vertices);
    free(mesh->triangles);
    free(mesh->materials);
    free(mesh->textures);
    free(mesh->creases);
    free(mesh->rounded);
    *mesh = (struct mesh){0};
}

struct vector mesh_face_normal(const struct mesh *mesh, const struct triangle *triangle)
{
    struct vector at[3];
    for (int i = 0; i < 3; i++)
        at[i] = vector_of_floats(mesh->vertices[triangle->corners[i]].at);
    return vector_cross(vector_plus(at[1], at[0], -1), vector_plus(at[2], at[0], -1));
}

double mesh_area(const struct mesh *mesh)
{
    double area = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        struct vector normal = mesh_face_normal(mesh, &mesh->triangles[i]);
        area += sqrt(vector_dot(normal, normal)) / 2;
    }
    return area;
}

void levels_fill(struct levels *levels)
{
    for (int i = 0; i < 256; i++)
        levels->linear[i] = (float)srgb_to_linear(i / 255.0);
    size_t count = sizeof levels->encoded, i = 0;
    for (int level = 0; level < 256; level++) {
        double end = srgb_to_linear((level + 0.5) / 255) * (double)(count - 1);
        for (; i < count && (double)i < end; i++)
            levels->encoded[i] = (uint8_t)level;
    }
}

static int64_t wrapped(int64_t index, int64_t count, enum wrap wrap)
{
    if (index >= 0 && index < count)
        return index;
    if (wrap == WRAP_CLAMP)
        return index < 0 ? 0 : count - 1;
    int64_t period = wrap == WRAP_MIRROR ? 2 * count : count;
    index = (index % period + period) % period;
    return index < count ? index : period - 1 - index;
}

// Bilinear, in linear light.
static void multiply_by_texel(float color[4], const struct image *image, const enum wrap wraps[2],
                              const float uv[2], const struct levels *levels)
{
    int64_t sides[2] = {image->width, image->height}, cells[2][2];
    float shares[2][2], sum[4] = {0};
    for (int axis = 0; axis < 2; axis++) {
        double at = CLAMP(uv[axis], -1e6, 1e6) * (double)sides[axis] - 0.5, first = floor(at);
        shares[axis][1] = (float)(at - first);
        shares[axis][0] = 1 - shares[axis][1];
        for (int i = 0; i < 2; i++)
            cells[axis][i] = wrapped((int64_t)first + i, sides[axis], wraps[axis]);
    }
    for (int i = 0; i < 4; i++) {
        const uint8_t *texel = image->pixels + 4 * (cells[1][i / 2] * sides[0] + cells[0][i % 2]);
        float weight = shares[0][i % 2] * shares[1][i / 2];
        for (int c = 0; c < 3; c++)
            sum[c] += weight * levels->linear[texel[c]];
        sum[3] += weight * (float)texel[3] * (1.0F / 255);
    }
    for (int c = 0; c < 4; c++)
        color[c] *= sum[c];
}

void mesh_look(const struct mesh *mesh, const struct triangle *triangle, const float shares[3],
               const struct levels *levels, uint8_t color[4], float normal[3])
{
    float linear[4] = {0}, uv[2] = {0};
    struct vector facing = {0};
    for (int i = 0; i < 3; i++) {
        const struct vertex *corner = &mesh->vertices[triangle->corners[i]];
        for (int c = 0; c < 4; c++)
            linear[c] += shares[i] * corner->color[c];
        for (int axis = 0; axis < 2; axis++)
            uv[axis] += shares[i] * corner->uv[axis];
        const float *own = vertex_has_normal(corner) ? corner->normal
                                                     : mesh->rounded[triangle - mesh->triangles][i];
        facing = vector_plus(facing, vector_of_floats(own), shares[i]);
    }
    if (vector_dot(facing, facing) < 1e-12)
        facing = vector_scaled(mesh_face_normal(mesh, triangle), 1e12);
    vector_store(normal, vector_unit(facing, VECTOR_Z));

    const struct material *material = &mesh->materials[triangle->material];
    if (material->texture >= 0 && mesh->textures[material->texture].pixels)
        multiply_by_texel(linear, &mesh->textures[material->texture], material->wraps, uv, levels);
    if (material->alpha != ALPHA_BLEND)
        linear[3] = material->alpha == ALPHA_OPAQUE || linear[3] >= material->cutoff ? 1 : 0;
    const float top = sizeof levels->encoded - 1;
    for (int c = 0; c < 3; c++)
        color[c] = levels->encoded[lrintf(CLAMP(linear[c], 0, 1) * top)];
    color[3] = (uint8_t)lrintf(CLAMP(linear[3], 0, 1) * 255);
}
