// The order and the direction in which a hand would draw a drawing's lines.
#pragma once

#include "cli/media/contours.h"

// Starts the edge of each filled shape at its top, on the side that is read first, and sends it
// down that side. A stroke keeps its own way, unless it was inked.
void penmanship_start(GArray *contours, bool from_right);

// Row by row, and along each row.
void penmanship_sort(GArray *contours, bool from_right);
