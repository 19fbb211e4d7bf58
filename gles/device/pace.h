// Sends a long frame to the device in bounded pieces. A watchdog times each piece, not each
// dispatch, and the caller hears that the frame is still alive.
#pragma once

#include "gles/scene/request.h"

#include <GLES3/gl31.h>

enum {
    PACE_PIECE = 1 << 24, // particles, steps or pixels
    PACE_AHEAD = 32,      // pieces that may wait on the device
};

struct pace {
    const struct renderer_options *options;
    uint64_t work; // since the last piece
    GLsync fences[PACE_AHEAD];
    unsigned pieces;
    double pulsed;     // when
    double from, span; // the share of the frame that is done, and that the present task adds
    bool abandoned;    // the caller no longer wants the frame, so work may be skipped
};

// Counts work that has been dispatched, which brings the present task to a share of its end.
void pace_add(struct pace *pace, uint64_t work, double share);
void pace_release(struct pace *pace);
