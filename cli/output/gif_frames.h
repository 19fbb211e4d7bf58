// A GIF's second pass: from spooled frames to packets, on many threads.
#pragma once

#include "cli/output/kind.h"
#include "cli/output/palette.h"
#include "cli/output/spool.h"

// A GIF counts in hundredths of a second.
enum { GIF_TICKS_A_SECOND = 100 };

// A frame is packed RGB. If pixels can be clear, a byte for each follows that says if it is shown.
struct gif_frames {
    const struct output *output;
    const struct spool *spool;
    int64_t count;
    bool has_clear;
    struct palette palette;
};

// Writes all of the file. Its bytes don't depend on the number of threads.
bool gif_frames_write(const struct gif_frames *frames, struct staged *file, struct error *error);
