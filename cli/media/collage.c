#include "cli/media/collage.h"

#include <glib.h>
#include <math.h>

struct rectangle rectangle_union(struct rectangle a, struct rectangle b)
{
    if (!a.width || !b.width)
        return a.width ? a : b;
    int left = MIN(a.left, b.left), top = MIN(a.top, b.top);
    return (struct rectangle){left, top, MAX(a.left + a.width, b.left + b.width) - left,
                              MAX(a.top + a.height, b.top + b.height) - top};
}

struct rectangle rectangle_overlap(struct rectangle a, struct rectangle b)
{
    int left = MAX(a.left, b.left), top = MAX(a.top, b.top);
    int width = MIN(a.left + a.width, b.left + b.width) - left;
    int height = MIN(a.top + a.height, b.top + b.height) - top;
    return width > 0 && height > 0 ? (struct rectangle){left, top, width, height}
                                   : (struct rectangle){0};
}

struct rectangle rectangle_grown(struct rectangle rectangle, int across, int down)
{
    return (struct rectangle){rectangle.left - across, rectangle.top - down,
                              rectangle.width + 2 * across, rectangle.height + 2 * down};
}

struct rectangle patch_bounds(const struct patch *patch)
{
    return (struct rectangle){patch->left, patch->top, patch->image.width, patch->image.height};
}

bool patch_allocate(struct patch *patch, struct rectangle bounds, struct error *error)
{
    *patch = (struct patch){.left = bounds.left, .top = bounds.top};
    return image_allocate(&patch->image, bounds.width, bounds.height, error);
}

static void lay_pixel(uint8_t *under, const uint8_t *top)
{
    if (top[3] == 255 || under[3] == 0) {
        memcpy(under, top, 4);
        return;
    }
    int above = top[3] * 255, below = under[3] * (255 - top[3]), both = above + below;
    for (int c = 0; c < 3; c++)
        under[c] = (uint8_t)((top[c] * above + under[c] * below + both / 2) / both);
    under[3] = (uint8_t)((both + 127) / 255);
}

void patch_lay(struct patch *under, const struct patch *top)
{
    struct rectangle both = rectangle_overlap(patch_bounds(under), patch_bounds(top));
    for (int y = both.top; y < both.top + both.height; y++) {
        uint8_t *to = image_pixel(&under->image, both.left - under->left, y - under->top);
        const uint8_t *from = image_pixel(&top->image, both.left - top->left, y - top->top);
        for (int x = 0; x < both.width; x++, to += 4, from += 4)
            if (from[3])
                lay_pixel(to, from);
    }
}

void patch_back(struct patch *patch, struct patch *backing)
{
    patch_lay(backing, patch);
    image_clear(&patch->image);
    *patch = *backing;
}

void pixel_paint(uint8_t pixel[4], const uint8_t color[4], int coverage)
{
    memcpy(pixel, color, 3);
    pixel[3] = (uint8_t)((color[3] * coverage + 127) / 255);
}

void color_to_bytes(const double color[4], uint8_t bytes[4])
{
    for (int c = 0; c < 4; c++)
        bytes[c] = (uint8_t)lround(color[c] * 255);
}
