// A slide that is more than one fitted picture: composed, filled, captioned or zoomed.
#pragma once

#include "cli/media/framing.h"

struct tableau;

// Otherwise its cells come straight from its picture.
bool slide_is_tableau(const struct slide *slide);

// Lays it out, and draws nothing yet. All that is given must outlive it.
struct tableau *tableau_create(struct picture_cache *cache, const struct scene *scene,
                               const struct morph *morph, const struct slide *slide,
                               struct error *error);
void tableau_destroy(struct tableau *tableau);

// In the frame's pixels. It is the same all through the hold.
struct rectangle tableau_bounds(const struct tableau *tableau);

// The slide when a share of its hold has passed. The caller frees the pixels. What the zoom leaves
// alone is kept for the next call.
bool tableau_draw(struct tableau *tableau, double held, struct image *image, struct error *error);
