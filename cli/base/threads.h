// How many threads a job may keep busy.
#pragma once

#include <stdint.h>

enum { THREADS_MAX = 1024 };

// `asked` if it is above 0. Otherwise the CPUs that affinity, the cgroup's quota and Slurm allow.
int threads_count(int64_t asked);

// The CPUs that quotas allow, rounded up, from the cgroup mount and /proc/self/cgroup's text.
int threads_quota(const char *root, const char *groups);
