// The pixels of the worst few frames, for the report.
#pragma once

#include "cli/compare/verdict.h"

enum { GALLERY_MAX_FRAMES = 6 };

struct exhibit {
    struct frame_result result;
    struct image images[2];
    uint8_t *errors;
};

struct gallery {
    struct exhibit exhibits[GALLERY_MAX_FRAMES + 1]; // worst first, and room for a newcomer
    int count;
};

// Takes over the exhibit's memory. Fewer large frames are kept, but always the worst.
void gallery_offer(struct gallery *gallery, struct exhibit exhibit);
void gallery_clear(struct gallery *gallery);
