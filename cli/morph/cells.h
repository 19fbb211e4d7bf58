// A slide cut into cells and placed in the frame.
#pragma once

#include "cli/media/picture.h"

struct cells {
    struct grid grid;
    struct image image; // a pixel for each cell
};

// Depends only on the picture and its morph, so a slide is the same in both of its transitions.
bool cells_place(struct picture_cache *cache, const struct scene *scene, const struct morph *morph,
                 const struct picture *picture, struct grid *grid, struct error *error);

// The caller frees the image's pixels.
bool cells_load(struct picture_cache *cache, const struct scene *scene, const struct morph *morph,
                const struct picture *picture, struct cells *cells, struct error *error);

// One end of a particle.
struct cell_end {
    int column, row;
    bool shows; // of the particles that share the cell, this one carries its alpha
};

// Fills in the pair as gles/scene/assets.h describes. False where it would be invisible at both
// ends.
static inline bool cells_pair(const struct cells *from, struct cell_end start,
                              const struct cells *to, struct cell_end end, struct cell_pair *pair)
{
    static const uint8_t none[4] = {0};
    const uint8_t *first = none, *last = none;
    if (from->image.pixels)
        first = from->image.pixels + ((size_t)start.row * from->grid.columns + start.column) * 4;
    if (to->image.pixels)
        last = to->image.pixels + ((size_t)end.row * to->grid.columns + end.column) * 4;
    const uint8_t *leaving = first[3] ? first : last, *landing = last[3] ? last : first;
    *pair = (struct cell_pair){
        .from = {(uint16_t)start.column, (uint16_t)start.row},
        .to = {(uint16_t)end.column, (uint16_t)end.row},
        .from_color = {leaving[0], leaving[1], leaving[2], start.shows ? first[3] : 0},
        .to_color = {landing[0], landing[1], landing[2], end.shows ? last[3] : 0},
    };
    return pair->from_color[3] || pair->to_color[3];
}
