// The cells by which a slide that has a video in it is matched.
#pragma once

#include "cli/morph/cells.h"

// Cuts the slide as its scatter starts, or else as the gather into it ends. Any cell may show at
// another time, so all are made opaque, and `seen` says where those lie that show at the start,
// middle or end of that scatter or gather.
bool moving_cells_load(struct picture_cache *cache, const struct scene *scene,
                       const struct morph *morph, int slide, bool scattering, struct cells *cells,
                       struct cell_box *seen, struct error *error);

// What a player is to play for a slide: its picture, or a stack of that and its caption.
struct slide_film {
    struct picture stack;
    const struct picture *parts[2];
};

// The result lasts as long as the film does.
const struct picture *moving_cells_film(const struct slide *slide, struct slide_film *film);

// The share of a slide's hold that it is drawn at, for a time on its video's clock. Narrows a
// stretch around the time to that in which the share stays the same.
double moving_cells_held(const struct scene *scene, const struct morph *morph, int slide,
                         int64_t time, int64_t *from, int64_t *until);

// Cuts a slide from a still of its film.
bool moving_cells_cut(struct picture_cache *cache, const struct scene *scene,
                      const struct morph *morph, int slide, const struct picture *still,
                      double held, struct cells *cells, struct error *error);
