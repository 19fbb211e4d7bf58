// Progress on standard error: a bar on a terminal, and an occasional line anywhere else.
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct progress {
    int64_t total, done;
    bool quiet, terminal;
    int64_t first_done;           // the rate counts from the first frames, not from start-up
    double first_time, last_time; // of those, and of the last report
    double done_time;             // when `done` last rose
    int percent;                  // in the last line
    bool drawn;
};

struct progress progress_start(int64_t total, bool quiet);

// Cheap, and prints only when it is time to.
void progress_update(struct progress *progress, int64_t done);

// A renderer's `pulse`, with a struct progress for its user: shows how far a long frame has come.
void progress_pulse(void *user, double share);

// Takes the bar away, to make room for a message.
void progress_clear(struct progress *progress);
