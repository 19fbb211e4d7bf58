#include "cli/output/contact_sheet.h"

#include "cli/output/board.h"
#include "gles/base/maths.h"
#include "gles/scene/scene.h"

#include <math.h>

enum { MARGIN = 12, LABEL_HEIGHT = 22, TITLE_HEIGHT = 30, LEAST_CELL = 130, CHEQUER = 8 };

struct contact_sheet {
    struct sheet_layout layout;
    int cell_width;
    struct board *board;
    double linear[256];
};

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
    struct board *board = board_create(width, height, error);
    if (!board)
        return NULL;
    struct contact_sheet *sheet = g_new(struct contact_sheet, 1);
    *sheet = (struct contact_sheet){layout, cell_width, .board = board};
    for (int level = 0; level < 256; level++)
        sheet->linear[level] = srgb_to_linear(level / 255.0);
    board_write(sheet->board, title, MARGIN, MARGIN, width - 2 * MARGIN, 16);
    return sheet;
}

void contact_sheet_destroy(struct contact_sheet *sheet)
{
    if (!sheet)
        return;
    board_destroy(sheet->board);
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

void contact_sheet_put(struct contact_sheet *sheet, int index, const struct frame *frame,
                       const char *label)
{
    const struct sheet_layout *layout = &sheet->layout;
    int left = MARGIN + index % layout->columns * (sheet->cell_width + MARGIN);
    int top = MARGIN + TITLE_HEIGHT +
              index / layout->columns * (layout->tile_height + LABEL_HEIGHT + MARGIN);
    uint32_t *corner = board_pixels(sheet->board) + (size_t)top * sheet->board->width + left;
    for (int y = 0; y < layout->tile_height; y++)
        for (int x = 0; x < layout->tile_width; x++)
            corner[(size_t)y * sheet->board->width + x] = tile_pixel(sheet, frame, x, y);
    cairo_surface_mark_dirty(sheet->board->surface);
    board_write(sheet->board, label, left, top + layout->tile_height + 4, sheet->cell_width, 13);
}

bool contact_sheet_save(struct contact_sheet *sheet, const char *path, struct error *error)
{
    return board_save(sheet->board, path, error);
}
