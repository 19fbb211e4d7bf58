// A slide cut into cells and placed in the frame.
#pragma once

#include "cli/morph/tableau.h"

struct cells {
    struct grid grid;
    struct image image; // a pixel for each cell
};

// A slide that isn't none, ready to be cut. Its grid depends only on it and its morph, so it is the
// same in both of its transitions and all through its hold.
struct cutter {
    struct picture_cache *cache;
    const struct morph *morph;
    const struct slide *slide;
    struct tableau *tableau; // or NULL
    struct grid grid;
};

// Draws nothing yet. The cutter is released whether or not this succeeds.
bool cutter_prepare(struct cutter *cutter, struct picture_cache *cache, const struct scene *scene,
                    const struct morph *morph, const struct slide *slide, struct error *error);
void cutter_release(struct cutter *cutter);

// When a share of the slide's hold has passed. The caller frees the image's pixels.
bool cutter_cut(const struct cutter *cutter, double held, struct cells *cells, struct error *error);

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
