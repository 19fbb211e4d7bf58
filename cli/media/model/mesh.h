// Coloured triangles in one space, ready to be sampled.
#pragma once

#include "gles/base/vector.h"
#include "gles/scene/assets.h"

enum { MESH_MAX_TRIANGLES = 50000000 }; // and three times as many vertices

struct vertex {
    float at[3];
    float normal[3]; // of any length; 0 takes its corner's in `rounded`
    float uv[2];     // from a texture's top left
    float color[4];  // linear, with the material's in it
};

struct triangle {
    uint32_t corners[3]; // anticlockwise from outside
    uint32_t material;
};

enum wrap { WRAP_REPEAT, WRAP_CLAMP, WRAP_MIRROR };

struct material {
    int texture; // an index, or -1
    enum wrap wraps[2];
    enum { ALPHA_OPAQUE, ALPHA_MASK, ALPHA_BLEND } alpha;
    float cutoff; // of a mask
};

// Each array is from malloc. Every number is finite.
struct mesh {
    struct vertex *vertices;
    struct triangle *triangles;
    struct material *materials;
    struct image *textures; // one that couldn't be read has no pixels
    size_t vertex_count, triangle_count;
    int material_count, texture_count;
    bool is_z_up;      // by its format's custom
    bool means_facets; // where it has no normals, as glTF does

    // For each triangle, from mesh_find_creases.
    uint8_t *creases;       // a bit for each corner whose opposite side is a sharp edge
    float (*rounded)[3][3]; // a normal for each corner; or NULL if every vertex has its own
};

void mesh_clear(struct mesh *mesh);

static inline struct vector vector_of_floats(const float parts[3])
{
    return (struct vector){parts[0], parts[1], parts[2]};
}

static inline bool vertex_has_normal(const struct vertex *vertex)
{
    return vertex->normal[0] != 0 || vertex->normal[1] != 0 || vertex->normal[2] != 0;
}

// Twice the triangle's area long.
struct vector mesh_face_normal(const struct mesh *mesh, const struct triangle *triangle);
double mesh_area(const struct mesh *mesh);

// Between sRGB bytes and linear light.
struct levels {
    float linear[256];
    uint8_t encoded[1 << 14];
};
void levels_fill(struct levels *levels);

// The colour, in sRGB with straight alpha, and the unit normal at a point of a triangle, which the
// shares of its corners give.
void mesh_look(const struct mesh *mesh, const struct triangle *triangle, const float shares[3],
               const struct levels *levels, uint8_t color[4], float normal[3]);
