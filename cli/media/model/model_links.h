// The other files that a model names, and which of them it may open.
#pragma once

#include "gles/base/error.h"

#include <glib.h>

enum mesh_format { MESH_UNKNOWN, MESH_GLTF, MESH_GLB, MESH_OBJ, MESH_STL, MESH_PLY };

// By its first bytes, or else by its name.
enum mesh_format mesh_format_of(const char *path, GBytes *bytes);

// The document of a glTF or GLB file, or NULL.
struct cJSON *model_parse_gltf(GBytes *bytes, enum mesh_format format);

// The path of a file that a model names, or NULL and in `fault` the reason. Only a regular file in
// or below the model's folder is given, wherever symbolic links lead.
char *model_link_find(const char *model, const char *name, const char **fault);

// Fails for a glTF file that needs what can't be read, and warns of what will be left out. Errors
// don't name the model.
bool model_links_check(const char *model, GBytes *bytes, struct error *error);

// The paths of its buffers, materials and textures, as far as they can be found.
GPtrArray *model_linked_files(const char *model);
