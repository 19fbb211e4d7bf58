// Cuts a drawing's contours down to what an image of it shows.
#pragma once

#include "cli/media/contours.h"

// Gives a list in the same order, with each piece's colour, and without what is covered, clipped
// away, merged into a neighbour of the same colour, or traced already. NULL on failure.
GArray *contours_seen(const GArray *contours, const struct image *image, struct error *error);

// Whether no pixel lets anything through, so that the drawing has a background of its own.
bool image_is_opaque(const struct image *image);

// Drops each line whose middle is within the bounds of none of the edges, as a bitmap's is.
void contours_keep_within(GArray *lines, const GArray *edges);
