// Where a run's time and memory went. Times are in seconds.
#pragma once

#include "cli/job/options.h"

struct stats {
    double start, first_frame; // by clock_now
    int width, height, threads;
    int64_t frames, skipped;

    struct renderer_times total;
    double warm_up[PASS_COUNT]; // the part of `total` that was each job's first frame
    int64_t warm_up_frames;

    double encoding, finishing;      // summed over threads
    double wait_device, wait_output; // on the thread that renders
    double lit;                      // the share of the last frame that differs from its corner
};

// Call it first thing: it dates the process's start.
struct stats stats_start(void);

bool stats_are_wanted(const struct job_options *options);

void stats_add_times(struct stats *stats, const struct renderer_times *times);
void stats_add_warm_up(struct stats *stats, const struct renderer_times *times);
void stats_look_at(struct stats *stats, const struct frame *frame);

// Prints a run's last line, such as "Rendered 3 frames to a.mp4 in 0.4 s".
void stats_summarize(const struct stats *stats, int64_t count, const char *noun, const char *where,
                     int64_t kept);

// Prints and saves them, as the options ask.
bool stats_report(const struct stats *stats, const struct job_options *options,
                  const struct chosen_device *device, struct error *error);
