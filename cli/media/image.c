#include "cli/media/image.h"

#include "gles/base/parallel.h"

#include <glib.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

struct view view_fit(double picture_width, double picture_height, int box_width, int box_height,
                     enum fit fit)
{
    struct view view = {box_width, box_height, 0, 0, box_width, box_height};
    if (fit == FIT_STRETCH)
        return view;
    bool is_wider = picture_width * box_height > picture_height * box_width;
    if (is_wider == (fit == FIT_CONTAIN))
        view.full_height = fmax(1, round(box_width * picture_height / picture_width));
    else
        view.full_width = fmax(1, round(box_height * picture_width / picture_height));
    view.width = (int)fmin(view.full_width, box_width);
    view.height = (int)fmin(view.full_height, box_height);
    view.left = floor((view.full_width - view.width) / 2);
    view.top = floor((view.full_height - view.height) / 2);
    return view;
}

bool image_check_size(int64_t width, int64_t height, struct error *error)
{
    if ((double)width * (double)height <= IMAGE_MAX_PIXELS)
        return true;
    return error_set(error, STATUS_BAD_INPUT,
                     "%" PRId64 "x%" PRId64 " is too large: the limit is %d million pixels", width,
                     height, IMAGE_MAX_PIXELS / 1000000);
}

bool image_allocate(struct image *image, int64_t width, int64_t height, struct error *error)
{
    if (!image_check_size(width, height, error))
        return false;
    *image = (struct image){(int)width, (int)height, calloc(width * height, 4)};
    return image->pixels || error_set(error, STATUS_BAD_INPUT, "not enough memory for %dx%d pixels",
                                      image->width, image->height);
}

void image_clear(struct image *image)
{
    free(image->pixels);
    *image = (struct image){0};
}

bool image_is_transparent(const struct image *image)
{
    for (size_t i = 0; i < (size_t)image->width * image->height; i++)
        if (image->pixels[i * 4 + 3])
            return false;
    return true;
}

void image_unpremultiply(struct image *image)
{
    uint8_t *end = image->pixels + (size_t)image->width * image->height * 4;
    for (uint8_t *pixel = image->pixels; pixel < end; pixel += 4) {
        int alpha = pixel[3];
        if (alpha != 0 && alpha != 255)
            for (int c = 0; c < 3; c++)
                pixel[c] = (uint8_t)MIN(255, (pixel[c] * 255 + alpha / 2) / alpha);
    }
}

struct turn {
    const uint32_t *corner;        // the stored pixel that belongs at the top left
    ptrdiff_t rightward, downward; // steps through the stored pixels
    struct image *upright;
};

static void turn_rows(void *context, size_t begin, size_t end)
{
    const struct turn *turn = context;
    uint32_t *pixels = (uint32_t *)turn->upright->pixels;
    ptrdiff_t width = turn->upright->width;
    // A few rows at a time by columns, so that a quarter turn uses each cache line whole.
    for (ptrdiff_t x = 0; x < width; x++)
        for (ptrdiff_t y = (ptrdiff_t)begin; y < (ptrdiff_t)end; y++)
            pixels[y * width + x] = turn->corner[x * turn->rightward + y * turn->downward];
}

static bool starts_from_right(int orientation)
{
    return orientation == 2 || orientation == 3 || orientation >= 7;
}

static bool starts_from_bottom(int orientation)
{
    return orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
}

struct view view_as_stored(struct view view, int orientation)
{
    if (orientation >= 5)
        view = (struct view){view.full_height, view.full_width, view.top,
                             view.left,        view.height,     view.width};
    if (starts_from_right(orientation))
        view.left = view.full_width - view.left - view.width;
    if (starts_from_bottom(orientation))
        view.top = view.full_height - view.top - view.height;
    return view;
}

bool image_orient(struct image *image, int orientation, int threads, struct error *error)
{
    if (orientation < 2 || orientation > 8)
        return true;
    bool transposed = orientation >= 5;
    bool from_right = starts_from_right(orientation), from_bottom = starts_from_bottom(orientation);
    ptrdiff_t width = image->width, height = image->height;
    struct image upright;
    if (!image_allocate(&upright, transposed ? height : width, transposed ? width : height, error))
        return false;
    ptrdiff_t along = from_right ? -1 : 1, across = from_bottom ? -width : width;
    struct turn turn = {
        .corner = (const uint32_t *)image->pixels + (from_right ? width - 1 : 0) +
                  (from_bottom ? (height - 1) * width : 0),
        .rightward = transposed ? across : along,
        .downward = transposed ? along : across,
        .upright = &upright,
    };
    parallel_for(threads, upright.height, 16, turn_rows, &turn);
    image_clear(image);
    *image = upright;
    return true;
}
