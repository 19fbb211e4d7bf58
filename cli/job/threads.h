// How many threads a job may keep busy.
#pragma once

#include <stdint.h>

enum { THREADS_MAX = 1024 };

// `asked` if it is above 0. Otherwise the CPUs that affinity, the cgroup's quota and Slurm allow.
int threads_count(int64_t asked);
