// How much a frame may change and still pass.
#pragma once

#include "cli/base/flag.h"
#include "cli/compare/difference.h"

struct limit {
    bool given;
    double value; // 0 unless given
    bool percent;
};

// A frame passes if it meets all that are given. With none, it must be identical.
struct thresholds {
    struct limit tolerance;          // errors up to this don't count
    struct limit max_pixels;         // how many may be over the tolerance
    struct limit min_psnr, min_ssim; // without the other two, any number of pixels may change
};

extern const struct flag threshold_flags[];

// Whether they could let any change pass.
bool thresholds_loosen(const struct thresholds *thresholds);

// Whether they let this difference pass, in a frame of so many pixels.
bool thresholds_allow(const struct thresholds *thresholds, const struct difference *difference,
                      int64_t pixels);
