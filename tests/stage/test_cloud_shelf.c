#include "cli/stage/cloud_shelf.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>
#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

enum { FILES = 4 };

struct sightings {
    const char **files;
    pthread_t renderer;
    int waited_for[FILES], read_ahead[FILES];
};

static void see(void *user, const char *path)
{
    struct sightings *seen = user;
    int *counts =
        pthread_equal(pthread_self(), seen->renderer) ? seen->waited_for : seen->read_ahead;
    for (int i = 0; i < FILES; i++)
        counts[i] += path == seen->files[i];
}

static void take(struct cloud_shelf *shelf, int file, int next)
{
    struct cloud_points points;
    struct error error = {0};
    assert_true(cloud_shelf_take(shelf, file, next, &points, &error));
    assert_int_equal(points.set.count, 1);
    assert_true(points.set.positions[0][0] == (float)file);
    point_set_clear(&points.set);
}

static void the_next_file_is_read_on_another_thread(void **state)
{
    (void)state;
    g_autofree char *folder = g_dir_make_tmp("motes-shelf-XXXXXX", NULL);
    const char *files[FILES];
    for (int i = 0; i < FILES; i++) {
        g_autofree char *text = g_strdup_printf("%d 0 0\n", i);
        files[i] = g_strdup_printf("%s/%d.xyz", folder, i);
        assert_true(g_file_set_contents(files[i], text, -1, NULL));
    }
    struct layer layer = {.has_size = true, .cloud = {.files = files, .file_count = FILES}};
    struct sightings seen = {files, .renderer = pthread_self()};
    struct cloud_shelf *shelf =
        cloud_shelf_create(&(struct scene){0}, &layer, 1, NULL, (struct file_witness){see, &seen});
    take(shelf, 0, 1); // which may be the only frame, so nothing is read ahead yet
    take(shelf, 1, 2);
    take(shelf, 2, 3);
    take(shelf, 0, 0); // a seek, past the file that was made ready
    cloud_shelf_destroy(shelf);
    assert_memory_equal(seen.waited_for, ((int[]){2, 1, 0, 0}), sizeof seen.waited_for);
    assert_memory_equal(seen.read_ahead, ((int[]){0, 0, 1, 1}), sizeof seen.read_ahead);

    for (int i = 0; i < FILES; i++) {
        unlink(files[i]);
        g_free((char *)files[i]);
    }
    rmdir(folder);
}

// Without `may_open`, no file can be opened meanwhile. The set is empty on failure.
static struct point_set take_anew(const char *path, struct memo *memo, bool may_open)
{
    struct layer layer = {.has_size = true, .cloud = {.files = &path, .file_count = 1}};
    struct sightings seen = {(const char *[FILES]){path}, .renderer = pthread_self()};
    struct cloud_shelf *shelf =
        cloud_shelf_create(&(struct scene){0}, &layer, 1, memo, (struct file_witness){see, &seen});
    struct cloud_points points = {0};
    struct rlimit usual;
    getrlimit(RLIMIT_NOFILE, &usual);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){may_open ? usual.rlim_cur : 0, usual.rlim_max});
    cloud_shelf_take(shelf, 0, 0, &points, &(struct error){0});
    setrlimit(RLIMIT_NOFILE, &usual);
    cloud_shelf_destroy(shelf);
    assert_int_equal(seen.waited_for[0], 1);
    return points.set;
}

static void a_file_is_kept_until_it_changes_unless_it_draws_a_warning(void **state)
{
    (void)state;
    g_autofree char *folder = g_dir_make_tmp("motes-shelf-XXXXXX", NULL);
    g_autofree char *path = g_strdup_printf("%s/a.xyz", folder);
    struct memo *memo = memo_create(16, 1 << 20);
    assert_true(g_file_set_contents(
        path, "x y z red green blue size\n1 2 3 9 8 7 0.5\n4 5 6 6 5 4 0.25\n", -1, NULL));
    struct point_set read = take_anew(path, memo, true), kept = take_anew(path, memo, false);
    assert_int_equal(kept.count, 2);
    assert_memory_equal(kept.positions, read.positions, 2 * sizeof *read.positions);
    assert_memory_equal(kept.colors, read.colors, 2 * sizeof *read.colors);
    assert_memory_equal(kept.sizes, read.sizes, 2 * sizeof *read.sizes);
    assert_null(kept.normals);
    point_set_clear(&read);
    point_set_clear(&kept);

    assert_true(g_file_set_contents(path, "1 2 3\nnan 0 0\n", -1, NULL));
    read = take_anew(path, memo, true);
    assert_int_equal(read.count, 1);
    assert_int_equal(take_anew(path, memo, false).count, 0);
    point_set_clear(&read);
    memo_destroy(memo);
    unlink(path);
    rmdir(folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_next_file_is_read_on_another_thread),
        cmocka_unit_test(a_file_is_kept_until_it_changes_unless_it_draws_a_warning)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
