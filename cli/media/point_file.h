// Reads point clouds: PLY, and columns of text in XYZ or CSV. Errors begin with the path.
#pragma once

#include "gles/base/error.h"
#include "gles/scene/point_set.h"

// Whether a file is for point_file_read: a PLY whose header names no faces (or can't be read, which
// point_file_read then explains), or a name that ends in .xyz, .csv, .pts, .txt or the like.
bool point_file_is_cloud(const char *path);

// Whether it is a PLY whose header names at least one face.
bool point_file_has_faces(const char *path);

// The points in the file's order and units, measured; a mesh gives its vertices. Those that aren't
// finite are left out, with a warning that counts them, so there may be none. The set is left empty
// on failure. To centre and scale it, see point_set_fit.
bool point_file_read(const char *path, int threads, struct point_set *set, struct error *error);

// Finds what is wrong with a file's start, or with a PLY's length, without reading its points.
bool point_file_probe(const char *path, struct error *error);
