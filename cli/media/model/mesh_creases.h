// Tells a mesh's curves from its edges.
#pragma once

#include "cli/media/model/mesh.h"
#include "gles/base/error.h"

// Sets `creases`, and `rounded` if any corner has no normal. Positions must be within 1 of 0.
bool mesh_find_creases(struct mesh *mesh, int threads, struct error *error);
