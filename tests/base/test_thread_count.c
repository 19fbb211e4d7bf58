#include "cli/base/threads.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <ftw.h>
#include <glib.h>
#include <sched.h>
#include <stdio.h>

static void put(const char *root, const char *name, const char *text)
{
    g_autofree char *path = g_build_filename(root, name, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0777);
    assert_true(g_file_set_contents(path, text, -1, NULL));
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

static void the_tightest_quota_counts(void **state)
{
    (void)state;
    g_autofree char *root = g_dir_make_tmp(NULL, NULL);
    assert_int_equal(threads_quota(root, "0::/\n"), THREADS_MAX);
    put(root, "job/step/cpu.max", "max 100000\n");
    put(root, "job/cpu.max", "250000 100000\n");
    put(root, "cpu.max", "800000 100000\n");
    assert_int_equal(threads_quota(root, "1:name=x:/\n0::/job/step\n"), 3);
    assert_int_equal(threads_quota(root, "0::/other\n"), 8);

    put(root, "cpu/cpu.cfs_period_us", "100000\n");
    put(root, "cpu/cpu.cfs_quota_us", "-1\n");
    assert_int_equal(threads_quota(root, ""), 8);
    put(root, "cpu/cpu.cfs_quota_us", "50000\n");
    assert_int_equal(threads_quota(root, ""), 1);
    nftw(root, remove_entry, 8, FTW_DEPTH);
}

static void slurm_and_affinity_limit_only_the_default(void **state)
{
    (void)state;
    setenv("SLURM_CPUS_PER_TASK", "1", 1);
    assert_int_equal(threads_count(0), 1);
    assert_int_equal(threads_count(7), 7);
    unsetenv("SLURM_CPUS_PER_TASK");

    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    assert_int_equal(sched_setaffinity(0, sizeof one, &one), 0);
    assert_int_equal(threads_count(0), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tightest_quota_counts),
        cmocka_unit_test(slurm_and_affinity_limit_only_the_default),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
