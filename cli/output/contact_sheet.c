#include "cli/output/contact_sheet.h"

#include "cli/media/picture.h"
#include "cli/output/png.h"
#include "gles/base/maths.h"

#include <math.h>
#include <pango/pangocairo.h>

enum { MARGIN = 12, LABEL_HEIGHT = 22, TITLE_HEIGHT = 30, LEAST_CELL = 130, CHEQUER = 8 };

struct contact_sheet {
    struct sheet_layout layout;
    int width, height, cell_width;
    cairo_surface_t *surface;
    PangoFontMap *fonts;
    double linear[256];
};

static void put_text(const struct contact_sheet *sheet, const char *bytes, int x, int y, int width,
                     int size)
{
    cairo_t *cairo = cairo_create(sheet->surface);
    PangoContext *context = pango_font_map_create_context(sheet->fonts);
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

struct contact_sheet *contact_sheet_create(struct sheet_layout layout, const char *title,
                                           struct error *error)
{
    int cell_width = MAX(layout.tile_width, LEAST_CELL);
    int rows = (layout.count + layout.columns - 1) / layout.columns;
    int width = MARGIN + layout.columns * (cell_width + MARGIN);
    int height = MARGIN + TITLE_HEIGHT + rows * (layout.tile_height + LABEL_HEIGHT + MARGIN);
    if (width > SCENE_MAX_SIDE || height > SCENE_MAX_SIDE) {
        error_set(error, STATUS_BAD_INPUT,
                  "the sheet would be %dx%d, and a side is at most %d; use fewer frames, another "
                  "--columns or a smaller --tile-width",
                  width, height, SCENE_MAX_SIDE);
        return NULL;
    }
    struct contact_sheet *sheet = g_new(struct contact_sheet, 1);
    *sheet = (struct contact_sheet){
        layout,
        width,
        height,
        cell_width,
        .surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height),
        .fonts = pango_cairo_font_map_new()};
    if (cairo_surface_status(sheet->surface) != CAIRO_STATUS_SUCCESS) {
        error_set(error, STATUS_OUTPUT, "there is no memory for a %dx%d sheet", width, height);
        contact_sheet_destroy(sheet);
        return NULL;
    }
    for (int level = 0; level < 256; level++)
        sheet->linear[level] = srgb_to_linear(level / 255.0);

    cairo_t *cairo = cairo_create(sheet->surface);
    cairo_set_source_rgb(cairo, 0.14, 0.14, 0.16);
    cairo_paint(cairo);
    cairo_destroy(cairo);
    put_text(sheet, title, MARGIN, MARGIN, width - 2 * MARGIN, 16);
    return sheet;
}

void contact_sheet_destroy(struct contact_sheet *sheet)
{
    if (!sheet)
        return;
    g_object_unref(sheet->fonts);
    cairo_surface_destroy(sheet->surface);
    g_free(sheet);
}

// Averaging encoded values would dim sparks that are a pixel wide.
static uint32_t tile_pixel(const struct contact_sheet *sheet, const struct frame *frame, int x,
                           int y)
{
    const struct sheet_layout *layout = &sheet->layout;
    int left = x * frame->width / layout->tile_width;
    int right = (x + 1) * frame->width / layout->tile_width;
    int top = y * frame->height / layout->tile_height;
    int bottom = (y + 1) * frame->height / layout->tile_height;
    int under = (x / CHEQUER + y / CHEQUER) % 2 ? 58 : 78;

    double sums[3] = {0};
    for (int row = top; row < bottom; row++)
        for (int column = left; column < right; column++) {
            const uint8_t *p =
                frame->forms[FRAME_RGBA8] + 4 * ((size_t)row * frame->width + column);
            for (int i = 0; i < 3; i++)
                sums[i] += sheet->linear[(p[i] * p[3] + under * (255 - p[3]) + 127) / 255];
        }
    uint32_t pixel = 0;
    for (int i = 0; i < 3; i++) {
        double mean = sums[i] / ((right - left) * (bottom - top));
        pixel = pixel << 8 | (uint8_t)lround(srgb_from_linear(mean) * 255);
    }
    return pixel;
}

// Cairo's rows of 32-bit pixels are packed.
static uint32_t *pixels_of(const struct contact_sheet *sheet)
{
    cairo_surface_flush(sheet->surface);
    return (uint32_t *)cairo_image_surface_get_data(sheet->surface);
}

void contact_sheet_put(struct contact_sheet *sheet, int index, const struct frame *frame,
                       const char *label)
{
    const struct sheet_layout *layout = &sheet->layout;
    int left = MARGIN + index % layout->columns * (sheet->cell_width + MARGIN);
    int top = MARGIN + TITLE_HEIGHT +
              index / layout->columns * (layout->tile_height + LABEL_HEIGHT + MARGIN);
    uint32_t *corner = pixels_of(sheet) + (size_t)top * sheet->width + left;
    for (int y = 0; y < layout->tile_height; y++)
        for (int x = 0; x < layout->tile_width; x++)
            corner[(size_t)y * sheet->width + x] = tile_pixel(sheet, frame, x, y);
    cairo_surface_mark_dirty(sheet->surface);
    put_text(sheet, label, left, top + layout->tile_height + 4, sheet->cell_width, 13);
}

bool contact_sheet_save(struct contact_sheet *sheet, const char *path, struct error *error)
{
    size_t count = (size_t)sheet->width * sheet->height;
    uint32_t *pixels = pixels_of(sheet);
    for (size_t i = 0; i < count; i++)
        pixels[i] = GUINT32_TO_BE(pixels[i] << 8 | 255);
    return png_save(path, (struct png_layout){sheet->width, sheet->height, 8, false},
                    (const uint8_t *)pixels, error);
}
