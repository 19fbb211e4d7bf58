// Lays all the parts of assimp's scene out in one mesh, where its nodes and bones put them.
#pragma once

#include "cli/media/model/mesh_paint.h"

// Whether every face's corners exist, and a scene's parts have their materials.
bool mesh_scene_is_sound(const struct aiScene *scene);

// Fills the mesh's vertices and triangles, and warns of what is left out. Errors don't name the
// file.
bool mesh_gather(struct mesh *mesh, const struct aiScene *scene, const struct coat *coats,
                 const char *path, struct error *error);
