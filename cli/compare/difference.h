// How two pictures of one size differ.
#pragma once

#include "cli/compare/source.h"

// A pixel's error is its largest difference in R, G, B or A, in 8-bit levels. Two 16-bit pictures
// are compared at 16 bits, and a part of a level counts as a whole one.
struct difference {
    int64_t changed;              // pixels with any error
    int64_t over_tolerance;       // pixels with more than the tolerance
    int left, top, right, bottom; // the changed pixels' bounds, inclusive

    int largest, x, y;     // the largest error, and the first pixel that has it
    uint16_t values[2][4]; // that pixel on each side
    int depth;             // of those values: 8 or 16

    // Over RGB, or RGBA if either picture has any transparency.
    double psnr; // in dB; INFINITY if nothing changed
    double ssim;
};

// Each pixel's error, for g_free; NULL if nothing changed.
uint8_t *difference_measure(const struct source_frame frames[2], int tolerance,
                            struct difference *difference);
