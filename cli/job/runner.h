// Renders a few jobs at once on one device, while their frames are being encoded. The oldest job
// comes first, and a later one is drawn only while the earlier ones wait for their encoders.
#pragma once

#include "cli/job/job.h"
#include "cli/job/stats.h"

struct runner_setup {
    const struct job_options *options;
    struct stats *stats; // which also says how many threads there are
    int64_t frame_total; // that the jobs need, for the progress bar

    // Called on the runner's thread when a job is over, not always in order. It may print.
    // `failure` is NULL if the job's outputs are complete.
    void (*report)(void *user, int64_t tag, const struct error *failure);
    void *user;
};

struct runner;

// A deferred interrupt fails the jobs that are being drawn.
struct runner *runner_create(const struct runner_setup *setup, struct error *error);

// Completes the jobs in hand, and reports them.
void runner_destroy(struct runner *runner);

// Takes over a loaded job, after working until there is room for it.
void runner_add(struct runner *runner, struct job *job, int64_t tag);

// Starts or takes a frame, or waits briefly. False when the jobs in hand need the device no more.
bool runner_work(struct runner *runner);

// Reports a job that could not be made, and counts its frames as past.
void runner_report(struct runner *runner, int64_t tag, int64_t frames, const struct error *failure);
