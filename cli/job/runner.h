// Renders jobs one after another on one device, while earlier frames and jobs are being encoded.
#pragma once

#include "cli/job/job.h"
#include "cli/job/stats.h"

struct runner_setup {
    const struct job_options *options;
    struct device *device; // may be NULL if no job needs a frame
    struct stats *stats;
    int threads;
    int64_t frame_total; // that the jobs need, for the progress bar

    // Called on the runner's thread when a job is over, not always in order. It may print.
    // `failure` is NULL if the job's outputs are complete.
    void (*report)(void *user, int64_t tag, const struct error *failure);
    void *user;
};

struct runner;

// A deferred interrupt fails the job that is being drawn.
struct runner *runner_create(const struct runner_setup *setup, struct error *error);

// Waits for the jobs in hand, and reports them.
void runner_destroy(struct runner *runner);

// Takes over a loaded and open job, and returns when its last frame is drawn or it has failed.
void runner_run(struct runner *runner, struct job *job, int64_t tag);

// Reports a job that could not be made, and counts its frames as past.
void runner_report(struct runner *runner, int64_t tag, int64_t frames, const struct error *failure);
