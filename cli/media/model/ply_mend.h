// Readies a PLY mesh for assimp, which reads on past the end of one that is cut short.
#pragma once

#include "gles/base/error.h"

#include <glib.h>

// The bytes to give it, or NULL. Errors don't name the file.
GBytes *ply_mend(const char *path, GBytes *bytes, struct error *error);
