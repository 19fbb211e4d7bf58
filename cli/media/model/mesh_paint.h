// Takes base colours and textures from assimp's materials.
#pragma once

#include "cli/media/model/mesh.h"
#include "cli/media/model/model_links.h"

struct aiScene;
struct aiMesh;

// What a material does to its vertices.
struct coat {
    float color[4];  // linear
    bool is_default; // the file gives none
    bool is_encoded; // its vertices' colours are sRGB
    unsigned uv_set;
    float uv_rows[2][3]; // from assimp's coordinates to the texture's
};

// Fills the mesh's materials and textures, and a coat for each of the scene's. Warns of a texture
// that can't be read.
bool mesh_paint(struct mesh *mesh, struct coat *coats, const struct aiScene *scene,
                const char *path, enum mesh_format format, int threads, struct error *error);

// Sets the colour and the texture's coordinates of all of a part's vertices.
void coat_apply(const struct coat *coat, const struct aiMesh *part, struct vertex *vertices);
