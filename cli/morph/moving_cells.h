// The cells by which a slide that has a video in it is matched.
#pragma once

#include "cli/morph/cells.h"

// Cuts the slide as its scatter starts, or else as the gather into it ends. Any cell may show at
// another time, so all are made opaque, and `seen` says where those lie that showed.
bool moving_cells_load(struct picture_cache *cache, const struct scene *scene,
                       const struct morph *morph, int slide, bool scattering, struct cells *cells,
                       struct cell_box *seen, struct error *error);

// Cuts a slide with a still in place of its picture.
bool moving_cells_cut(struct picture_cache *cache, const struct scene *scene,
                      const struct morph *morph, int slide, const struct picture *still,
                      struct cells *cells, struct error *error);
