#include "cli/output/board.h"

#include "cli/media/picture.h"
#include "cli/output/png.h"

struct board *board_create(int width, int height, struct error *error)
{
    struct board *board = g_new(struct board, 1);
    *board =
        (struct board){width, height, cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height),
                       pango_cairo_font_map_new()};
    if (cairo_surface_status(board->surface) != CAIRO_STATUS_SUCCESS) {
        error_set(error, STATUS_OUTPUT, "there is no memory for a %dx%d sheet", width, height);
        board_destroy(board);
        return NULL;
    }
    cairo_t *cairo = cairo_create(board->surface);
    cairo_set_source_rgb(cairo, 0.14, 0.14, 0.16);
    cairo_paint(cairo);
    cairo_destroy(cairo);
    return board;
}

void board_destroy(struct board *board)
{
    if (!board)
        return;
    g_object_unref(board->fonts);
    cairo_surface_destroy(board->surface);
    g_free(board);
}

void board_write(const struct board *board, const char *bytes, int x, int y, int width, int size)
{
    cairo_t *cairo = cairo_create(board->surface);
    PangoContext *context = pango_font_map_create_context(board->fonts);
    PangoLayout *layout = pango_layout_new(context);
    PangoFontDescription *font = pango_font_description_from_string(TEXT_DEFAULT_FAMILY);
    pango_font_description_set_absolute_size(font, size * PANGO_SCALE);
    pango_layout_set_font_description(layout, font);
    g_autofree char *text = g_utf8_make_valid(bytes, -1);
    pango_layout_set_text(layout, text, -1);
    pango_layout_set_single_paragraph_mode(layout, true);
    pango_layout_set_width(layout, width * PANGO_SCALE);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_MIDDLE);
    cairo_set_source_rgb(cairo, 0.86, 0.86, 0.88);
    cairo_move_to(cairo, x, y);
    pango_cairo_show_layout(cairo, layout);
    pango_font_description_free(font);
    g_object_unref(layout);
    g_object_unref(context);
    cairo_destroy(cairo);
}

uint32_t *board_pixels(const struct board *board)
{
    cairo_surface_flush(board->surface);
    return (uint32_t *)cairo_image_surface_get_data(board->surface);
}

bool board_save(struct board *board, const char *path, struct error *error)
{
    size_t count = (size_t)board->width * board->height;
    uint32_t *pixels = board_pixels(board);
    for (size_t i = 0; i < count; i++)
        pixels[i] = GUINT32_TO_BE(pixels[i] << 8 | 255);
    return png_save(path, (struct png_layout){board->width, board->height, 8, false},
                    (const uint8_t *)pixels, error);
}
