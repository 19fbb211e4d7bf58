#include "cli/job/ledger.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static int enter_scratch(void **state)
{
    *state = g_dir_make_tmp(NULL, NULL);
    return chdir(*state);
}

static int leave_scratch(void **state)
{
    g_autoptr(GDir) listing = g_dir_open(".", 0, NULL);
    for (const char *name; (name = g_dir_read_name(listing));)
        remove(name);
    g_autofree char *folder = *state;
    return chdir("/") || rmdir(folder);
}

static void put(const char *name, const char *text)
{
    assert_true(g_file_set_contents_full(name, text, -1, G_FILE_SET_CONTENTS_NONE, 0666, NULL));
}

static void record(const char *name, const char *origin)
{
    struct error error;
    assert_true(ledger_record(name, origin, &error));
}

static bool vouched(const char *name, const char *origin)
{
    struct ledger *ledger = ledger_create();
    bool result = ledger_vouches(ledger, name, origin);
    ledger_destroy(ledger);
    return result;
}

static void only_the_same_bytes_from_the_same_origin_count(void **state)
{
    (void)state;
    const char *name = "a b\n%20.png";
    put(name, "pixels");
    assert_false(vouched(name, "first"));
    record(name, "first");
    assert_true(vouched(name, "first"));
    assert_false(vouched(name, "firs"));
    put(name, "pixelz");
    assert_false(vouched(name, "first"));
    remove(name);
    assert_false(vouched(name, "first"));
}

// The CRC is the check value of CRC-64/XZ.
static void the_stored_form_is_fixed(void **state)
{
    (void)state;
    put("a b", "123456789");
    put(LEDGER_NAME, "1 origin 9:995dc9bbdf1939fa a%20b\n");
    assert_true(vouched("a b", "origin"));
    put(LEDGER_NAME, "2 origin 9:995dc9bbdf1939fa a%20b\n");
    assert_false(vouched("a b", "origin"));
}

static void a_torn_line_harms_no_other(void **state)
{
    (void)state;
    put(LEDGER_NAME, "junk\n1 origin 6:12");
    put("a", "pixels");
    record("a", "origin");
    assert_true(vouched("a", "origin"));
}

// The record is the one that takes the file to the size at which it is compacted.
static void zeros_from_a_crash_lose_no_record(void **state)
{
    (void)state;
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; text->len < 32740; i++) {
        g_string_append_len(text, "1\0", 2);
        g_string_append_printf(text, " origin 0:0 %d\n", i);
    }
    assert_true(g_file_set_contents(LEDGER_NAME, text->str, (gssize)text->len, NULL));
    put("a", "pixels");
    record("a", "origin");
    assert_true(vouched("a", "origin"));
}

static void superseded_records_do_not_pile_up(void **state)
{
    (void)state;
    put("a", "one");
    put("b", "two");
    record("a", "early");
    for (int i = 0; i < 3000; i++)
        record("b", i % 2 ? "last" : "other");
    struct stat status;
    assert_int_equal(stat(LEDGER_NAME, &status), 0);
    assert_in_range(status.st_size, 1, 32768);
    assert_true(vouched("a", "early"));
    assert_true(vouched("b", "last"));
    assert_false(vouched("b", "other"));
}

int main(void)
{
#define IN_SCRATCH(test) cmocka_unit_test_setup_teardown(test, enter_scratch, leave_scratch)
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(only_the_same_bytes_from_the_same_origin_count),
        IN_SCRATCH(the_stored_form_is_fixed),
        IN_SCRATCH(a_torn_line_harms_no_other),
        IN_SCRATCH(zeros_from_a_crash_lose_no_record),
        IN_SCRATCH(superseded_records_do_not_pile_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
