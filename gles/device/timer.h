// How long a frame's passes take on the device.
#pragma once

#include "gles/device/context.h"
#include "gles/scene/request.h"

enum { TIMER_MOST_MARKS = 512 };

struct timer {
    struct device *device; // NULL where nothing is timed
    int count;
    enum pass passes[TIMER_MOST_MARKS];
    GLuint queries[TIMER_MOST_MARKS];
    double times[TIMER_MOST_MARKS];
};

// What follows belongs to this pass. PASS_COUNT is none, and ends a frame.
void timer_mark(struct timer *timer, enum pass pass);
// Adds a finished frame's times to the sums, and starts afresh.
void timer_collect(struct timer *timer, double sums[PASS_COUNT]);
void timer_release(struct timer *timer);
