// Spreads points evenly over a mesh, with no gaps.
#pragma once

#include "cli/media/model/mesh.h"
#include "gles/scene/point_set.h"

// Exactly `count` points with colours and unit normals, some of which may be transparent. They
// don't depend on the threads, nor, but for rounding, on how flat parts are cut into triangles. The
// mesh has an area, and lies within a unit or so of the origin.
bool mesh_sample(const struct mesh *mesh, double area, size_t count, int threads,
                 struct point_set *set, struct error *error);
