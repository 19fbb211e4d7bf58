#include "cli/media/drawing.h"

static void reorder_channels(struct image *image)
{
    uint32_t *pixels = (uint32_t *)image->pixels;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++)
        pixels[i] = GUINT32_TO_BE(pixels[i] << 8 | pixels[i] >> 24);
}

bool drawing_render(struct drawing *drawing, struct view view, struct image *image,
                    struct error *error)
{
    if (!image_allocate(image, view.width, view.height, error))
        return false;
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        image->pixels, CAIRO_FORMAT_ARGB32, view.width, view.height, view.width * 4);
    cairo_t *cairo = cairo_create(surface);
    cairo_translate(cairo, -view.left, -view.top);
    cairo_scale(cairo, view.full_width / drawing->width, view.full_height / drawing->height);
    bool done = cairo_status(cairo) || drawing->paint(drawing, cairo, error);
    if (cairo_status(cairo))
        done = error_set(error, STATUS_BAD_INPUT, "can't be drawn at %dx%d: %s", view.width,
                         view.height, cairo_status_to_string(cairo_status(cairo)));
    cairo_destroy(cairo);
    cairo_surface_finish(surface);
    cairo_surface_destroy(surface);
    if (!done) {
        image_clear(image);
        return false;
    }
    reorder_channels(image);
    image_unpremultiply(image);
    if (drawing->finish)
        drawing->finish(drawing, image);
    return true;
}
