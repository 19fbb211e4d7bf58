// Reads a mesh: glTF, GLB, OBJ, STL or PLY.
#pragma once

#include "cli/media/model/mesh.h"

// In the file's units and axes. Errors begin with the path, and leave the mesh empty.
bool mesh_file_read(const char *path, int threads, struct mesh *mesh, struct error *error);
