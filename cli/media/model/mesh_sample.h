// Spreads points evenly over a mesh, with no gaps.
#pragma once

#include "cli/media/model/mesh.h"
#include "gles/scene/point_set.h"

// Exactly `count` points with colours, unit normals and sizes, which are 1 but near creases. Some
// may be transparent. They don't depend on the threads, nor, but for rounding, on how flat parts
// are cut into triangles. The mesh has an area and its creases, and lies within a unit or so of the
// origin.
bool mesh_sample(const struct mesh *mesh, double area, size_t count, int threads,
                 struct point_set *set, struct error *error);
