// A dark picture with labels, on which sheets and charts are drawn.
#pragma once

#include "gles/base/error.h"

#include <pango/pangocairo.h>
#include <stdint.h>

struct board {
    int width, height;
    cairo_surface_t *surface;
    PangoFontMap *fonts;
};

struct board *board_create(int width, int height, struct error *error);
void board_destroy(struct board *board);

// One line, shortened to the width. The size is in pixels.
void board_write(const struct board *board, const char *bytes, int x, int y, int width, int size);

// Packed rows of 0xRRGGBB. After changing them, mark the surface as dirty.
uint32_t *board_pixels(const struct board *board);

// Only once: it converts the pixels in place.
bool board_save(struct board *board, const char *path, struct error *error);
