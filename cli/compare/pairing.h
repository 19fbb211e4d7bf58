// Which frames of two sources are compared with which.
#pragma once

#include "cli/base/frame_list.h"
#include "cli/compare/verdict.h"

// Takes the frames that --frames names. Without it, takes those that a partial .sums file lists,
// or else every frame of either side.
struct pairing {
    struct source *sources[2];
    struct frame_list *asked;      // or NULL
    const struct sums *partial[2]; // NULL where a side isn't such a file
    int64_t from;                  // the least number not yet looked at
    int64_t paired, last;          // how many were taken, and the last one's number
    bool passed_over[2];           // the side has frames that weren't taken
};

// Call pairing_free whatever the result. `frames` and `heat_folder` may be NULL.
bool pairing_start(struct pairing *pairing, struct source *const sources[2], const char *frames,
                   const char *heat_folder, struct error *error);
void pairing_free(struct pairing *pairing);

// Sets the result's number, SOURCE_END after the last, and its name. Then either takes both frames,
// or sets the verdict that one is missing.
bool pairing_next(struct pairing *pairing, struct source_frame frames[2],
                  struct frame_result *result, struct error *error);

// After the last pair: the length that a side's clip must be held to, or 0 if there is none.
int64_t pairing_length(const struct pairing *pairing, int side);
