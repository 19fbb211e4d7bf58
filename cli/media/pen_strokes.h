// The strokes with which a pen would draw an image's shapes.
#pragma once

#include "cli/media/contours.h"

// A list of contours along the shapes' middles. A round shape is a small ring.
GArray *pen_strokes_find(const struct image *image);
