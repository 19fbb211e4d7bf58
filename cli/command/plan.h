// What render or batch would do, for a command that passes their arguments on.
#pragma once

#include "cli/command/command.h"

struct plan {
    int64_t count;       // of the frames or rows that shards divide
    struct words joined; // the outputs that shards leave as segments; free `items` with g_free
};

// The options of both begin with a struct job_options.
extern const struct command render_command, batch_command;

// Each makes every check that needs no device, as for a shard of a job that resumes, and writes
// nothing. So an output that can't be split is an error. The plan starts zeroed.
bool render_plan(const struct arguments *arguments, struct plan *plan, struct error *error);
bool batch_plan(const struct arguments *arguments, struct plan *plan, struct error *error);
