// Restates a glTF file that assimp would misread.
#pragma once

#include "cli/media/model/model_links.h"

// A glTF document as text, or NULL where the file is good as it is. The buffers that the document
// adds are put in `files`, as GBytes by their URIs.
GBytes *gltf_mend(const char *path, GBytes *bytes, enum mesh_format format, GHashTable *files);
