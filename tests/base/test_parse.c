#include "cli/base/parse.h"
#include "cli/base/suggest.h"
#include "cli/preset/variables.h"

#include <glib.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static void numbers_are_plain_decimals(void **state)
{
    (void)state;
    struct error error;
    double number = 0;
    assert_true(parse_number("-1.5e2", &number, &error) && number == -150);
    assert_true(parse_number("+.5", &number, &error) && number == 0.5);
    const char *const bad[] = {"", "nan", "inf", ".inf", "0x10", "1e", "1e999", "1 2", "2s", "--1"};
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
        assert_false(parse_number(bad[i], &number, &error));
    assert_false(parse_number("0,5", &number, &error));
    assert_non_null(strstr(error.message, "decimal comma"));

    int64_t whole = 0;
    assert_true(parse_integer("1e6", 0, INT64_MAX, &whole, &error) && whole == 1000000);
    assert_true(parse_integer("010", 0, 10, &whole, &error) && whole == 10);
    assert_false(parse_integer("1.5", 0, 10, &whole, &error));
    assert_false(parse_integer("11", 0, 10, &whole, &error));
    assert_false(parse_integer("1e19", 0, INT64_MAX, &whole, &error));
}

static void times_are_exact(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        struct rational exact;
    } cases[] = {
        {"4.1", {41, 10}},
        {"-0.25", {-1, 4}},
        {"0", {0, 1}},
        {"0e999999999999999999999", {0, 1}},
        {"125e-2", {5, 4}},
        {"0.001e6", {1000, 1}},
        {"2002/60000", {1001, 30000}},
        {"999999999.000000001", {999999999000000001, 1000000000}},
        {"0.30000000000000004", {3, 10}},
        {"0.9999999996", {1, 1}},
        {"4e-10", {0, 1}},
    };
    struct error error;
    struct rational got;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_true(parse_rational(cases[i].text, &got, &error));
        assert_int_equal(got.numerator, cases[i].exact.numerator);
        assert_int_equal(got.denominator, cases[i].exact.denominator);
    }
    assert_false(parse_rational("1/0", &got, &error));
    assert_false(parse_rational("1e10", &got, &error));
}

static void colors_are_names_or_hex(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        uint8_t rgba[4];
    } cases[] = {
        {"#FfB060", {255, 176, 96, 255}},    {"#10203040", {16, 32, 48, 64}},
        {"#f80", {255, 136, 0, 255}},        {"#f808", {255, 136, 0, 136}},
        {"Orange", {255, 165, 0, 255}},      {"grey", {128, 128, 128, 255}},
        {"lightgray", {211, 211, 211, 255}}, {"transparent", {0, 0, 0, 0}},
    };
    struct error error;
    uint8_t got[4];
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_true(parse_color(cases[i].text, got, &error));
        assert_memory_equal(got, cases[i].rgba, 4);
    }
    const char *const bad[] = {"", "random", "#12345", "#ggg", "red@0.5", "ff0000"};
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
        assert_false(parse_color(bad[i], got, &error));
}

static void sizes_have_two_sides(void **state)
{
    (void)state;
    struct error error;
    int width = 0, height = 0;
    assert_true(parse_resolution("720p", &width, &height, &error) && width == 1280 &&
                height == 720);
    assert_true(parse_resolution("1 \u00d7 16384", &width, &height, &error) && width == 1 &&
                height == 16384);
    const char *const bad[] = {"", "x", "640", "0x10", "16385x1", "64x", "6.5x4", "4x4x4"};
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
        assert_false(parse_resolution(bad[i], &width, &height, &error));
}

static const char *look_up(void *user, const char *name, size_t offset, struct error *error)
{
    (void)error;
    *(size_t *)user = offset;
    return strcmp(name, "first name") == 0 ? "${again}$$" : NULL;
}

static void variables_are_replaced_once(void **state)
{
    (void)state;
    struct error error;
    size_t offset = 0;
    g_autofree char *text =
        variables_substitute("$5 $${x} ${first name}$", look_up, &offset, &error);
    assert_string_equal(text, "$5 ${x} ${again}$$$");
    assert_int_equal(offset, 8);
    assert_null(variables_substitute("${open", look_up, &offset, &error));
    assert_null(variables_substitute("${}", look_up, &offset, &error));
    assert_null(variables_substitute("${other}", look_up, &offset, &error));
}

static void only_near_words_are_suggested(void **state)
{
    (void)state;
    const char *const words[] = {"velocity", "size",         "size_over_life",
                                 "color",    "acceleration", NULL};
    assert_string_equal(suggest_nearest("velocty", words), "velocity");
    assert_string_equal(suggest_nearest("szie", words), "size");
    assert_string_equal(suggest_nearest("Colour", words), "color");
    assert_string_equal(suggest_nearest("size-over-life", words), "size_over_life");
    assert_string_equal(suggest_nearest("accel", words), "acceleration");
    assert_null(suggest_nearest("mass", words));
    assert_null(suggest_nearest("", words));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_plain_decimals),
        cmocka_unit_test(times_are_exact),
        cmocka_unit_test(colors_are_names_or_hex),
        cmocka_unit_test(sizes_have_two_sides),
        cmocka_unit_test(variables_are_replaced_once),
        cmocka_unit_test(only_near_words_are_suggested),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
