// What a comparison found, in memory that doesn't grow with the clip's length.
#pragma once

#include "cli/compare/gallery.h"

enum { SUMMARY_MAX_LISTED = 1000, SUMMARY_MAX_RUNS = 8, TIMELINE_MAX_SPANS = 600 };

// Consecutive frames with one verdict, by their number or name.
struct runs {
    struct run {
        int64_t first, last;
        const char *name; // such a run is one frame
    } items[SUMMARY_MAX_RUNS];
    int count;
    bool more; // there were further runs
};

// The worst of some neighbouring frames.
struct span {
    int64_t first, last;
    const char *name; // of the first, or NULL
    int64_t failed;
    int largest;
    double changed_percent, psnr, ssim;
};

struct summary {
    const struct source *sources[2];
    struct thresholds thresholds;
    int64_t lengths[2];      // 0 where the clip's length isn't checked
    int width[2], height[2]; // of the first frame compared; 0 where unknown

    int64_t total, failed;
    int64_t counts[VERDICT_COUNT];
    struct runs runs[VERDICT_COUNT];

    // Each is VERDICT_IDENTICAL if there is none.
    struct frame_result first; // the first to fail, or if none did, to change
    struct frame_result worst; // of those with pixels to measure

    struct frame_result listed[SUMMARY_MAX_LISTED]; // the first frames that aren't identical
    int listed_count;

    struct span timeline[TIMELINE_MAX_SPANS];
    int span_count;
    int span_doublings; // a span is 2^this frames

    struct gallery gallery;
    struct omissions left_out;
};

// Borrows the sources, once they are paired, and takes in what they leave out.
void summary_start(struct summary *summary, struct source *const sources[2],
                   const struct thresholds *thresholds);
void summary_free(struct summary *summary);

// Frames come in rising order.
void summary_add(struct summary *summary, const struct frame_result *result);

bool summary_lengths_differ(const struct summary *summary);
bool summary_passes(const struct summary *summary);
