#include "cli/base/pattern.h"

#include <glib.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static struct error error;

static void names_are_numbered_or_plain(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        // the name, frame 7 and its folder
        {"out/%04d.png", "out/0007.png", "out"},
        {"out/a###b.exr", "out/a007b.exr", "out"},
        {"%d.png", "7.png", "."},
        {"out/", "out/0007.png", "out"},
        {"100%/%02d.png", "100%/07.png", "100%"},
        {"%04d/##/x.png", "%04d/##/x.png", "%04d/##"},
        {"%s%n_%03d_50%.png", "%s%n_007_50%.png", "."},
        {"take #2.png", "take #2.png", "."},
        {"100%done.png", "100%done.png", "."},
        {"my%20dog.png", "my%20dog.png", "."},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        struct pattern pattern;
        assert_true(pattern_parse(cases[i][0], &pattern, &error));
        g_autofree char *path = pattern_path(&pattern, 7), *folder = pattern_folder(&pattern);
        assert_string_equal(path, cases[i][1]);
        assert_string_equal(folder, cases[i][2]);
        pattern_free(&pattern);
    }
}

static void two_numbers_or_a_vast_one_are_refused(void **state)
{
    (void)state;
    static const char *const names[] = {"%02d-##.png", "%0999999999999999999999d.png"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        struct pattern pattern;
        assert_false(pattern_parse(names[i], &pattern, &error));
        pattern_free(&pattern);
    }
}

static void a_file_matches_only_under_the_name_it_would_be_given(void **state)
{
    (void)state;
    struct pattern pattern;
    int64_t number;
    assert_true(pattern_parse("out/a%03d.png", &pattern, &error));
    assert_true(pattern_matches(&pattern, "a007.png", &number));
    assert_int_equal(number, 7);
    assert_true(pattern_matches(&pattern, "a12345.png", &number));
    assert_int_equal(number, 12345);
    static const char *const others[] = {"a7.png",   "a0007.png", "b007.png",
                                         "a-07.png", "a.png",     "a99999999999999999999.png"};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        assert_false(pattern_matches(&pattern, others[i], &number));
    pattern_free(&pattern);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_are_numbered_or_plain),
        cmocka_unit_test(two_numbers_or_a_vast_one_are_refused),
        cmocka_unit_test(a_file_matches_only_under_the_name_it_would_be_given),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
