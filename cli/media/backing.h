// What is put behind a picture: an outline, a plate, a shadow. Each grows the patch to hold it.
// A unit is the frame's shorter side, in pixels.
#pragma once

#include "cli/media/collage.h"
#include "cli/media/dressing.h"

bool backing_outline(struct patch *patch, const struct outline *outline, double unit,
                     struct error *error);
bool backing_plate(struct patch *patch, const struct plate *plate, struct rectangle bounds,
                   double unit, struct error *error);
bool backing_shadow(struct patch *patch, const struct drop_shadow *shadow, double unit,
                    struct error *error);

// Of something with these bounds, and its shadow.
struct rectangle backing_shadow_bounds(struct rectangle bounds, const struct drop_shadow *shadow,
                                       double unit);
