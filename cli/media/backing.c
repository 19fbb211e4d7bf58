// Distances are whole numbers of fine steps. A square root is correctly rounded on every CPU.
#include "cli/media/backing.h"

#include "cli/media/blur.h"

#include <glib.h>
#include <math.h>

enum { FINE = 64, FAR = 1 << 24 }; // steps in a pixel; further than any outline is wide

// Of a pixel whose centre is this far from a shape, by the shape grown by a radius.
static int coverage_within(int64_t squared, int radius)
{
    int inside = radius + FINE / 2 - (int)sqrt((double)squared);
    return CLAMP(inside, 0, FINE) * 255 / FINE;
}

// An image's alpha, read by rows or by columns.
struct lines {
    uint8_t *first;
    size_t along, across; // bytes to the next pixel of a line, and to the next line
    int length, count;
};

// For each pixel of a line, how far along it the alpha next crosses a level, on either side.
static void measure_line(const uint8_t *alpha, struct lines lines, int level, int *distances)
{
    int crossing = -FAR, unsettled = 0;
    for (int i = 0; i < lines.length; i++) {
        int here = alpha[i * lines.along], before = i ? alpha[(i - 1) * lines.along] : here;
        if ((here >= level) != (before >= level)) {
            crossing = (i - 1) * FINE + (level - before) * FINE / (here - before);
            for (; unsettled < i; unsettled++)
                distances[unsettled] = MIN(distances[unsettled], crossing - unsettled * FINE);
        }
        distances[i] = i * FINE - crossing;
    }
}

// Puts a disc on each point where a line crosses the edge. Of those that reach a pixel from one
// line, only the nearest matters. The coverage is kept in the red channel.
static void stamp_edge(struct lines lines, int level, int radius)
{
    int *distances = g_new0(int, lines.length);
    int reach = radius / FINE + 1;
    for (int line = 0; line < lines.count; line++) {
        measure_line(lines.first + line * lines.across + 3, lines, level, distances);
        for (int other = MAX(line - reach, 0); other <= MIN(line + reach, lines.count - 1);
             other++) {
            int64_t aside = (int64_t)(other - line) * FINE;
            uint8_t *covered = lines.first + other * lines.across;
            for (int i = 0; i < lines.length; i++, covered += lines.along) {
                int64_t along = distances[i];
                if (along > radius + FINE || *covered == 255)
                    continue;
                int coverage = coverage_within(along * along + aside * aside, radius);
                *covered = (uint8_t)MAX(*covered, coverage);
            }
        }
    }
    g_free(distances);
}

// Gives a patch the alpha of another, moved, and no colour.
static void copy_alpha(struct patch *to, const struct patch *from, int right, int down)
{
    for (int y = 0; y < from->image.height; y++)
        for (int x = 0; x < from->image.width; x++)
            image_pixel(&to->image, from->left + x + right - to->left,
                        from->top + y + down - to->top)[3] = image_pixel(&from->image, x, y)[3];
}

// The edge is where the alpha is half of the greatest, found to a fraction of a pixel.
bool backing_outline(struct patch *patch, const struct outline *outline, double unit,
                     struct error *error)
{
    int radius = (int)lround(outline->width * unit * FINE), reach = (radius + FINE - 1) / FINE;
    struct patch backing;
    if (radius == 0)
        return true;
    if (!patch_allocate(&backing, rectangle_grown(patch_bounds(patch), reach, reach), error))
        return false;
    copy_alpha(&backing, patch, 0, 0);
    struct image image = backing.image;
    size_t row = (size_t)image.width * 4;
    uint8_t *end = image.pixels + row * image.height, color[4];
    int level = 1;
    for (const uint8_t *pixel = image.pixels; pixel < end; pixel += 4)
        level = MAX(level, (pixel[3] + 1) / 2);
    for (uint8_t *pixel = image.pixels; pixel < end; pixel += 4)
        pixel[0] = pixel[3] >= level ? 255 : 0;
    stamp_edge((struct lines){image.pixels, 4, row, image.width, image.height}, level, radius);
    stamp_edge((struct lines){image.pixels, row, 4, image.height, image.width}, level, radius);
    color_to_bytes(outline->color, color);
    for (uint8_t *pixel = image.pixels; pixel < end; pixel += 4)
        pixel_paint(pixel, color, pixel[0]);
    patch_back(patch, &backing);
    return true;
}

// How far a pixel's centre lies beyond the straight part of a side.
static int64_t beyond_straight(int pixel, int side, int radius)
{
    return MAX(radius - (MIN(pixel, side - 1 - pixel) * FINE + FINE / 2), 0);
}

static int corner_radius(struct panel panel, double unit)
{
    int radius = (int)lround(panel.plate->radius * unit * FINE);
    return CLAMP(radius, FINE / 2, MIN(panel.bounds.width, panel.bounds.height) * FINE / 2);
}

// Of a pixel, counted from the panel's top left.
static int panel_coverage(struct panel panel, int radius, int x, int y)
{
    int64_t across = beyond_straight(x, panel.bounds.width, radius);
    int64_t down = beyond_straight(y, panel.bounds.height, radius);
    return coverage_within(across * across + down * down, radius);
}

static uint8_t *panel_row(struct patch *patch, struct panel panel, int y)
{
    return image_pixel(&patch->image, panel.bounds.left - patch->left,
                       panel.bounds.top - patch->top + y);
}

bool backing_plate(struct patch *patch, struct panel panel, double unit, struct error *error)
{
    struct patch backing;
    if (!patch_allocate(&backing, rectangle_union(panel.bounds, patch_bounds(patch)), error))
        return false;
    int radius = corner_radius(panel, unit);
    uint8_t color[4];
    color_to_bytes(panel.plate->color, color);
    for (int y = 0; y < panel.bounds.height; y++) {
        uint8_t *pixel = panel_row(&backing, panel, y);
        for (int x = 0; x < panel.bounds.width; x++, pixel += 4)
            pixel_paint(pixel, color, panel_coverage(panel, radius, x, y));
    }
    patch_back(patch, &backing);
    return true;
}

void backing_round_corners(struct patch *patch, double radius, double unit)
{
    struct panel panel = {&(struct plate){.radius = radius}, patch_bounds(patch)};
    int steps = corner_radius(panel, unit);
    for (int y = 0; y < panel.bounds.height; y++) {
        uint8_t *pixel = panel_row(patch, panel, y);
        for (int x = 0; x < panel.bounds.width; x++, pixel += 4)
            pixel[3] = (uint8_t)((pixel[3] * panel_coverage(panel, steps, x, y) + 127) / 255);
    }
}

// At a corner, the plate will itself hide some of what is left, so that much more is kept.
static void knock_out(struct patch *shade, struct panel panel, double unit)
{
    int radius = corner_radius(panel, unit);
    uint8_t color[4];
    color_to_bytes(panel.plate->color, color);
    for (int y = 0; y < panel.bounds.height; y++) {
        uint8_t *pixel = panel_row(shade, panel, y);
        for (int x = 0; x < panel.bounds.width; x++, pixel += 4) {
            int coverage = panel_coverage(panel, radius, x, y);
            int unhidden = MAX(255 * 255 - coverage * color[3], 1);
            pixel[3] = (uint8_t)(pixel[3] * (255 - coverage) * 255 / unhidden);
        }
    }
}

struct cast {
    int right, down, radius;
};

static struct cast cast_of(const struct drop_shadow *shadow, double unit)
{
    return (struct cast){(int)lround(shadow->offset[0] * unit),
                         (int)-lround(shadow->offset[1] * unit), (int)(shadow->blur * unit / 2)};
}

struct rectangle backing_shadow_bounds(struct rectangle bounds, const struct drop_shadow *shadow,
                                       double unit)
{
    struct cast cast = cast_of(shadow, unit);
    struct rectangle shade = rectangle_grown(bounds, 3 * cast.radius + 1, 3 * cast.radius + 1);
    shade.left += cast.right;
    shade.top += cast.down;
    return rectangle_union(bounds, shade);
}

bool backing_shadow(struct patch *patch, const struct drop_shadow *shadow,
                    const struct panel *panels, int panel_count, double unit, struct error *error)
{
    struct patch backing;
    if (!patch_allocate(&backing, backing_shadow_bounds(patch_bounds(patch), shadow, unit), error))
        return false;
    struct cast cast = cast_of(shadow, unit);
    copy_alpha(&backing, patch, cast.right, cast.down);
    blur_channel(&backing.image, 3, cast.radius);
    for (int i = 0; i < panel_count; i++)
        knock_out(&backing, panels[i], unit);
    uint8_t color[4], *end = image_pixel(&backing.image, 0, backing.image.height);
    color_to_bytes(shadow->color, color);
    for (uint8_t *pixel = backing.image.pixels; pixel < end; pixel += 4)
        pixel_paint(pixel, color, pixel[3]);
    patch_back(patch, &backing);
    return true;
}
