// Draws pixels with a palette, by an ordered dither between two of its colours. A pixel that stays
// the same keeps its entry from frame to frame, and a colour in the palette is never dithered.
#pragma once

#include "cli/output/palette.h"

struct dither;

struct dither *dither_create(const struct palette *palette);
void dither_destroy(struct dither *dither);

// Row `y` of packed RGB pixels. Many threads may call it at once.
void dither_row(struct dither *dither, const uint8_t *pixels, int width, int y, uint8_t *entries);
