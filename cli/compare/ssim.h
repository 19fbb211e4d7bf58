// Structural similarity (Wang, Bovik, Sheikh and Simoncelli, 2004) in the variant that is
// scikit-image's default: every 7x7 window that fits, uniform weights and sample variances.
// In a smaller picture the window shrinks to fit.
#pragma once

#include "cli/compare/difference.h"

// One less the mean SSIM, summed over the four channels. Reads only the difference's bounds.
double ssim_loss(const struct image *a, const struct image *b, const struct difference *bounds);
