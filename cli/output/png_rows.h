// Turns rows of RGBA into a PNG's filtered rows.
#pragma once

#include "cli/media/plain_png.h"
#include "cli/output/png.h"

enum { PNG_ROW_SLACK = 64 }; // bytes past a row's end that png_row_filter may write

// Of a filtered row, with its leading byte.
size_t png_row_size(struct png_layout layout);

// The filter that looks best for the rows around `y`. Never Paeth: it is several times slower than
// the others, and saves nothing on particles.
enum row_filter png_row_choose(struct png_layout layout, const uint8_t *pixels, int y);

void png_row_filter(struct png_layout layout, const uint8_t *pixels, int y, enum row_filter filter,
                    uint8_t *filtered);
