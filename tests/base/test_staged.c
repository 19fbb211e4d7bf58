// Each test runs twice: as on a local disk, and as on NFS, where a file can't be nameless.
#include "cli/base/staged.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <setjmp.h>
#include <stdarg.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utime.h>

#include <cmocka.h>

static bool like_nfs;
static char *folder;
static struct error error;

// Takes the C library's place, for this program's own calls.
int open(const char *file, int oflag, ...)
{
    if (like_nfs && (oflag & O_TMPFILE) == O_TMPFILE) {
        errno = EOPNOTSUPP;
        return -1;
    }
    return openat(AT_FDCWD, file, oflag, 0666);
}

static int enter_folder(void **state)
{
    (void)state;
    folder = g_dir_make_tmp(NULL, NULL);
    return chdir(folder);
}

static int remove_folder(void **state)
{
    (void)state;
    g_autoptr(GDir) listing = g_dir_open(".", 0, NULL);
    for (const char *name; (name = g_dir_read_name(listing));)
        remove(name);
    int result = chdir("/") || rmdir(folder);
    g_free(folder);
    return result;
}

static int count_files(void)
{
    g_autoptr(GDir) listing = g_dir_open(".", 0, NULL);
    int count = 0;
    while (g_dir_read_name(listing))
        count++;
    return count;
}

static void assert_holds(const char *path, const char *expected)
{
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    assert_string_equal(text, expected);
}

static struct staged *begin(const char *path, const char *text)
{
    struct staged *file = staged_create_with_folder(path, &error);
    assert_non_null(file);
    assert_true(staged_write(file, text, strlen(text), &error));
    fflush(staged_stream(file));
    return file;
}

static void the_older_file_stands_until_the_commit(void **state)
{
    (void)state;
    assert_true(staged_save("12:30 100%", "old", 3, &error));
    staged_destroy(begin("12:30 100%", "dropped"));
    struct staged *file = begin("12:30 100%", "new");
    assert_holds("12:30 100%", "old");
    assert_true(staged_commit(file, true, &error));
    staged_destroy(file);
    assert_holds("12:30 100%", "new");
    assert_int_equal(count_files(), 1);
}

static void writers_of_one_name_neither_clash_nor_sweep_each_other(void **state)
{
    (void)state;
    struct staged *files[8];
    for (int i = 0; i < 8; i++)
        files[i] = begin("x", (const char[]){(char)('a' + i), 0});
    for (int i = 0; i < 8; i++) {
        assert_true(staged_commit(files[i], false, &error));
        staged_destroy(files[i]);
        assert_holds("x", (const char[]){(char)('a' + i), 0});
    }
    assert_int_equal(count_files(), 1);
}

static void what_killed_runs_leave_does_not_pile_up(void **state)
{
    (void)state;
    for (int run = 0; run < 3; run++) {
        pid_t child = fork();
        if (child == 0) {
            begin("x", "partial");
            raise(SIGKILL);
        }
        waitpid(child, NULL, 0);
        assert_in_range(count_files(), like_nfs, 1);
        assert_int_not_equal(access("x", F_OK), 0);
    }
    assert_true(staged_save("x", "whole", 5, &error));
    assert_int_equal(count_files(), 1);
}

static void the_temporary_of_another_host_is_swept_only_when_long_idle(void **state)
{
    (void)state;
    const char *name = ".motes-elsewhere-1.tmp";
    g_file_set_contents(name, "", 0, NULL);
    assert_true(staged_prepare_folder(".", &error));
    assert_int_equal(count_files(), 1);
    utime(name, &(struct utimbuf){1, 1});
    assert_true(staged_prepare_folder(".", &error));
    assert_int_equal(count_files(), 0);
}

static void a_link_and_the_permissions_survive(void **state)
{
    (void)state;
    assert_true(staged_save("target", "old", 3, &error));
    assert_int_equal(chmod("target", 0600) || symlink("target", "link"), 0);
    assert_true(staged_save("link", "new", 3, &error));
    assert_holds("target", "new");
    struct stat status;
    assert_int_equal(stat("target", &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
    assert_true(staged_replaces("link", "./target"));
}

static void what_is_not_a_file_is_never_replaced(void **state)
{
    (void)state;
    assert_int_equal(mkdir("folder", 0777) || mkfifo("pipe", 0666), 0);
    assert_null(staged_create("folder", &error));
    assert_string_equal(error.message, "can't write folder: it is a folder");
    assert_null(staged_create("pipe", &error));
    assert_null(staged_create_with_folder("pipe/x", &error));
    assert_int_equal(error.status, STATUS_OUTPUT);
}

#define IN_A_FOLDER(test) cmocka_unit_test_setup_teardown(test, enter_folder, remove_folder)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_A_FOLDER(the_older_file_stands_until_the_commit),
        IN_A_FOLDER(writers_of_one_name_neither_clash_nor_sweep_each_other),
        IN_A_FOLDER(what_killed_runs_leave_does_not_pile_up),
        IN_A_FOLDER(the_temporary_of_another_host_is_swept_only_when_long_idle),
        IN_A_FOLDER(a_link_and_the_permissions_survive),
        IN_A_FOLDER(what_is_not_a_file_is_never_replaced),
    };
    int failures = cmocka_run_group_tests_name("local", tests, NULL, NULL);
    like_nfs = true;
    return failures + cmocka_run_group_tests_name("like NFS", tests, NULL, NULL);
}
