#include "cli/base/threads.h"

#include <glib.h>
#include <sched.h>

// The numbers at the start of a file; 0 for "max", and where the file is absent.
static void read_pair(const char *folder, const char *name, int64_t numbers[2])
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *text = NULL;
    char *rest;
    numbers[0] = numbers[1] = 0;
    if (g_file_get_contents(path, &text, NULL, NULL)) {
        numbers[0] = g_ascii_strtoll(text, &rest, 10);
        numbers[1] = g_ascii_strtoll(rest, NULL, 10);
    }
}

static int64_t limit_to(int64_t count, int64_t quota, int64_t period)
{
    return quota > 0 && period > 0 ? MIN(count, (quota - 1) / period + 1) : count;
}

int threads_quota(const char *root, const char *groups)
{
    // Version 1, as a container mounts it.
    int64_t quota[2], period[2];
    read_pair(root, "cpu/cpu.cfs_quota_us", quota);
    read_pair(root, "cpu/cpu.cfs_period_us", period);
    int64_t count = limit_to(THREADS_MAX, quota[0], period[0]);

    // Version 2: any group from ours up to the root may set the limit.
    const char *line = g_str_has_prefix(groups, "0::") ? groups : strstr(groups, "\n0::");
    const char *ours = line ? strstr(line, "::") + 2 : "";
    g_autofree char *group = g_strndup(ours, strcspn(ours, "\n"));
    for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
        *end = '\0';
        g_autofree char *folder = g_build_filename(root, group, NULL);
        read_pair(folder, "cpu.max", quota);
        count = limit_to(count, quota[0], quota[1]);
    }
    return (int)count;
}

int threads_count(int64_t asked)
{
    if (asked > 0)
        return (int)MIN(asked, THREADS_MAX);

    g_autofree char *groups = NULL;
    g_file_get_contents("/proc/self/cgroup", &groups, NULL, NULL);
    int64_t count = threads_quota("/sys/fs/cgroup", groups ? groups : "");

    cpu_set_t allowed[8]; // one set holds only 1,024 CPUs
    if (sched_getaffinity(0, sizeof allowed, allowed) == 0)
        count = limit_to(count, CPU_COUNT_S(sizeof allowed, allowed), 1);

    // Not every cluster binds its tasks to the CPUs that they were granted.
    const char *granted = getenv("SLURM_CPUS_PER_TASK");
    return (int)limit_to(count, granted ? g_ascii_strtoll(granted, NULL, 10) : 0, 1);
}
