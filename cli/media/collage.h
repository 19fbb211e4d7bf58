// Images at whole-pixel places, laid over one another in integers.
#pragma once

#include "cli/media/image.h"

// Y is down.
struct rectangle {
    int left, top, width, height;
};

// One with no width is nowhere.
struct rectangle rectangle_union(struct rectangle a, struct rectangle b);
struct rectangle rectangle_overlap(struct rectangle a, struct rectangle b);
struct rectangle rectangle_grown(struct rectangle rectangle, int across, int down);

struct rectangle patch_bounds(const struct patch *patch);

// Transparent black.
bool patch_allocate(struct patch *patch, struct rectangle bounds, struct error *error);

// Lays `top` over the part of `under` that it covers. On transparency, its pixels are copied.
void patch_lay(struct patch *under, const struct patch *top);

// Lays a patch over a backing that holds it, and makes that the patch.
void patch_back(struct patch *patch, struct patch *backing);

// A colour whose alpha is scaled by a coverage of 0 to 255.
void pixel_paint(uint8_t pixel[4], const uint8_t color[4], int coverage);
void color_to_bytes(const double color[4], uint8_t bytes[4]);

static inline uint8_t *image_pixel(const struct image *image, int x, int y)
{
    return image->pixels + ((size_t)y * image->width + x) * 4;
}
