// The built-in models, which are formulas.
#pragma once

#include "cli/media/model/mesh.h"

// As a preset writes them; it ends with NULL.
extern const char *const sculpture_names[];

bool sculpture_make(int index, struct mesh *mesh, struct error *error);
