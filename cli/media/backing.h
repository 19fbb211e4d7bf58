// What is put behind a picture: an outline, a plate, a shadow. Each grows the patch to hold it.
// A unit is the frame's shorter side, in pixels.
#pragma once

#include "cli/media/collage.h"
#include "cli/media/dressing.h"

// A plate, and where it lies.
struct panel {
    const struct plate *plate;
    struct rectangle bounds;
};

bool backing_outline(struct patch *patch, const struct outline *outline, double unit,
                     struct error *error);
bool backing_plate(struct patch *patch, struct panel panel, double unit, struct error *error);

// Cuts the corners off, as a plate's of that radius and the patch's own bounds would be.
void backing_round_corners(struct patch *patch, double radius, double unit);

// None of it lies beneath the panels, which are in the patch.
bool backing_shadow(struct patch *patch, const struct drop_shadow *shadow,
                    const struct panel *panels, int panel_count, double unit, struct error *error);

// Of something with these bounds, and its shadow.
struct rectangle backing_shadow_bounds(struct rectangle bounds, const struct drop_shadow *shadow,
                                       double unit);
