// The flags that render and batch share.
#pragma once

#include "cli/output/output.h"
#include "cli/stage/device_choice.h"
#include "cli/stage/drawing_options.h"
#include "cli/stage/overrides.h"

struct job_options {
    struct words outputs;
    const char *frames;
    struct overrides overrides;
    struct drawing_options drawing;
    struct encoder_options encoder;
    struct device_options device;

    bool resume;
    struct shard shard;
    int64_t threads;
    bool quiet, stats;
    const char *stats_path;
};

// Their offsets are in struct job_options.
extern const struct flag clip_flags[], running_flags[];

// For the groups of a command whose options begin with a struct job_options.
// clang-format off
#define JOB_FLAG_GROUPS                                                 \
    {"Preset", override_flags, offsetof(struct job_options, overrides)}, \
    {"Clip", clip_flags, 0},                                            \
    {"Encoding", encoder_flags, offsetof(struct job_options, encoder)}, \
    {"Drawing", drawing_flags, offsetof(struct job_options, drawing)},  \
    {"Device", device_flags, offsetof(struct job_options, device)},     \
    {"Running", running_flags, 0}
// clang-format on
