// Batch scripts for Slurm, and sending them with sbatch. Free each returned string with g_free.
#pragma once

#include "cli/base/flag.h"

// Where a script runs, and what. Both paths are absolute.
struct slurm_site {
    const char *folder, *program;
};

struct slurm_array {
    const char *command; // render or batch
    struct words arguments;
    bool resumes; // the arguments already say --resume
    int64_t tasks;
    int64_t max_running; // 0 is no limit
};

// A job array in which each task takes one shard, and resumes it if requeued.
char *slurm_array_script(struct slurm_site site, const struct slurm_array *array);

// A job that joins each output's segments.
char *slurm_join_script(struct slurm_site site, struct words outputs);

struct slurm_job {
    char id[24];
    char cluster[256]; // empty unless sbatch names one
};

// Queues a script. With `after`, it goes to that job's cluster, runs once all of that job has
// succeeded, and is cancelled if any of it fails. What sbatch objects to goes to standard error.
bool slurm_send(const char *script, struct words options, const struct slurm_job *after,
                struct slurm_job *job, struct error *error);
