// A palette's colours, laid out to be searched four at a time.
#pragma once

#include "cli/output/palette.h"
#include "gles/base/lanes.h"

enum { SWATCH_LANES = 4 };

struct swatches {
    lanes channels[3][PALETTE_SIZE / SWATCH_LANES + 1];
    int count;
};

// To swatches that start zeroed.
void swatches_add(struct swatches *swatches, const float color[3]);

// The first of those that are nearest.
int swatches_nearest(const struct swatches *swatches, const float color[3]);
