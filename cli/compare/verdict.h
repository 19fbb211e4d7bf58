// Judging one pair of frames.
#pragma once

#include "cli/compare/thresholds.h"

// From VERDICT_DIFFERENT on, they are failures.
enum verdict {
    VERDICT_IDENTICAL,
    VERDICT_TOLERATED,
    VERDICT_DIFFERENT,
    VERDICT_OTHER_SIZE,
    VERDICT_MISSING_A,
    VERDICT_MISSING_B,
    VERDICT_COUNT,
};

struct frame_result {
    int64_t number;
    const char *name; // where frames pair by name, or NULL
    enum verdict verdict;
    int width[2], height[2];      // 0 where unknown
    struct difference difference; // nothing is `changed` unless there were pixels to measure
};

// Fills in all but the number and name. Gives each pixel's error, as difference_measure does.
uint8_t *frames_judge(const struct source_frame frames[2], const struct thresholds *thresholds,
                      struct frame_result *result);

static inline bool result_fails(const struct frame_result *result)
{
    return result->verdict >= VERDICT_DIFFERENT;
}

// Orders measured frames: failures, then lower PSNR, then the earlier.
bool result_is_worse(const struct frame_result *a, const struct frame_result *b);

// The changed pixels as a percentage of the frame.
double result_changed_percent(const struct frame_result *result);
