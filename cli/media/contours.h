// The lines of a drawing as straight pieces, in the pixels of an image of it.
#pragma once

#include "cli/media/drawing.h"

struct spot {
    double x, y;
    uint8_t color[4]; // of the piece that leads here
};

enum contour_kind { CONTOUR_STROKE, CONTOUR_FILL, CONTOUR_CLIP };

// One subpath. A closed one ends on its first spot.
struct contour {
    GArray *spots; // at least two, and no two in a row are the same
    enum contour_kind kind;
    bool is_closed;
    double width;     // of a stroke
    uint8_t color[4]; // its alpha is 0 unless it is painted in one opaque colour
    bool is_hole;     // its paint lies outside it; known only where `color` is not
    bool is_inked;    // cut from a filled shape's middle, so it has no direction of its own
};

#define SPOT(contour, index) g_array_index((contour)->spots, struct spot, index)

// An empty list of struct contour, which owns their spots.
GArray *contours_create(void);

// Adds a spot unless it is the last one again.
void contour_extend(struct contour *contour, struct spot spot);
double contour_length(const struct contour *contour);
double contour_area(const struct contour *contour); // its sign is the way that it turns
double spot_distance(struct spot a, struct spot b);

// Appends all that the drawing fills, strokes or clips by, in its own order, hidden or not. Says
// whether it has bitmaps too.
bool contours_read(struct drawing *drawing, struct view view, GArray *contours, bool *has_bitmaps,
                   struct error *error);

// Always false.
bool contours_refuse_as_too_many(struct error *error);
