// All in a folder that holds frames, beyond the PNGs at its top.
#pragma once

#include "gles/base/error.h"

#include <glib.h>

// The names are relative to the folder, and sorted. Hidden files are left out: they are
// temporaries, or the ._ files that macOS leaves in copies.
struct folder_tree {
    GPtrArray *nested; // the PNGs in its subfolders
    GPtrArray *others; // other pictures, videos and checksums, and folders that weren't entered
};

// Enters neither the other side's folder nor that of the heat maps; each may be NULL. Call
// folder_tree_free whatever the result.
bool folder_tree_read(struct folder_tree *tree, const char *folder, const char *other_side,
                      const char *heat_folder, struct error *error);
void folder_tree_free(struct folder_tree *tree);

bool name_is_visible_png(const char *name);

// The extensions are in lower case, and end with NULL.
bool name_has_extension(const char *name, const char *const *extensions);
