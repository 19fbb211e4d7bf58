// A picture that is more than one image at one size: a stack, text of a set size, or anything
// dressed. It is laid out in whole pixels first, which needs no drawing.
#pragma once

#include "cli/media/collage.h"
#include "cli/media/picture.h"

struct room {
    double width, height; // in pixels
    enum fit fit;
    double unit;       // the frame's shorter side, of which a preset's lengths are shares
    uint8_t ground[4]; // what lies behind; its alpha is 0 where that isn't known
};

// Otherwise picture_load can draw it.
bool picture_is_composed(const struct picture *picture);

// Takes any picture. The cache and the picture must outlive it.
struct composition;

struct composition *composition_create(struct picture_cache *cache, const struct picture *picture,
                                       struct room room, struct error *error);
void composition_destroy(struct composition *composition);

// The body, at (0, 0), is what fits the room and is placed. Shadows may lie beyond it.
struct rectangle composition_body(const struct composition *composition);
struct rectangle composition_bounds(const struct composition *composition);

// For a lone image, how many of its own pixels lie along one of the frame's.
double composition_detail(const struct composition *composition);

// The same layout, enlarged about (0, 0). The caller frees the pixels.
bool composition_draw(struct composition *composition, double enlargement, struct patch *patch,
                      struct error *error);

// As picture_load, for any picture. The box stands for the frame, and holds the shadows too.
bool composition_load(struct picture_cache *cache, const struct picture *picture, struct room box,
                      struct image *image, struct error *error);
