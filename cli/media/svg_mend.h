// Makes of an SVG file a document that librsvg draws whole, and that refers to nothing outside it.
#pragma once

#include "cli/media/picture_file.h"

// Pictures in it are decoded here, and linked ones put in. What can't be mended gets a warning.
// The file's name must be its path. The result may borrow its bytes. Those of linked files are
// added to `sources`.
GBytes *svg_mend(const struct picture_file *file, int threads, GChecksum *sources,
                 struct error *error);

// The paths of the files that svg_mend would read for this one. Empty for any but a sound SVG file.
GPtrArray *svg_linked_files(const char *path);
