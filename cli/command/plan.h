// What render or batch would do, for a command that passes their arguments on.
#pragma once

#include "cli/command/command.h"
#include "cli/job/options.h"

struct plan {
    int64_t count;       // of the frames or rows that shards divide
    struct shard shard;  // as given
    bool resume;         // as given
    struct words joined; // the outputs that shards leave as segments; free `items` with g_free
};

extern const struct command render_command, batch_command;

// Each makes every check that needs no device, as for a shard of a job that resumes, and writes
// nothing. So a preset from standard input, or an output that can't be split, is an error.
bool render_plan(const struct arguments *arguments, struct plan *plan, struct error *error);
bool batch_plan(const struct arguments *arguments, struct plan *plan, struct error *error);

// The part of both that refuses standard input and output.
bool plan_check_streams(const char *preset, const struct job_options *options, struct error *error);
