#include "cli/base/frame_list.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>

static void expect_frames(const char *text, int64_t length, const char *expected)
{
    struct error error;
    struct frame_list *list = frame_list_parse(text, length, &error);
    assert_non_null(list);
    g_autoptr(GString) listed = g_string_new(NULL);
    for (int64_t i = 0; i < frame_list_count(list); i++) {
        g_string_append_printf(listed, "%s%d", i ? " " : "", (int)frame_list_at(list, i));
        assert_true(frame_list_has(list, frame_list_at(list, i)));
    }
    assert_string_equal(listed->str, expected);
    frame_list_destroy(list);
}

static void expect_refusal(const char *text, const char *cause)
{
    struct error error;
    assert_null(frame_list_parse(text, 100, &error));
    assert_int_equal(error.status, STATUS_BAD_INPUT);
    assert_non_null(strstr(error.message, cause));
}

static void lists_keep_their_order(void **state)
{
    (void)state;
    expect_frames(NULL, 4, "0 1 2 3");
    expect_frames("7, 0-2,20-31x5", 31, "7 0 1 2 20 25 30");
    expect_frames("97-", 100, "97 98 99");
    expect_frames("90-x4", 100, "90 94 98");
    expect_frames("0-4x2,1-5x2", 100, "0 2 4 1 3 5");
}

static void bad_lists_name_the_cause(void **state)
{
    (void)state;
    const char *const malformed[] = {"a",   "1,",  ",",     "-3",  "1-5x0",
                                     "1.5", "1x2", "1-2-3", "1 2", "99999999999999999999999"};
    for (size_t i = 0; i < G_N_ELEMENTS(malformed); i++)
        expect_refusal(malformed[i], "not a frame or a range");
    expect_refusal("", "empty");
    expect_refusal("9-3", "write 3-9");
    expect_refusal("0-100", "frames 0 to 99");
    expect_refusal("100-", "frames 0 to 99");
    expect_refusal("1-99x7,3-99x5", "frame 8 is listed twice");
}

static void overlap_agrees_with_counting(void **state)
{
    (void)state;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int trial = 0; trial < 5000; trial++) {
        g_autoptr(GString) text = g_string_new(NULL);
        int seen[80] = {0}, most = 0;
        for (int range = 0; range < 2; range++) {
            int first = g_rand_int_range(random, 0, 40), step = g_rand_int_range(random, 1, 13);
            int last = first + g_rand_int_range(random, 0, 40);
            g_string_append_printf(text, "%s%d-%dx%d", range ? "," : "", first, last, step);
            for (int frame = first; frame <= last; frame += step) {
                seen[frame]++;
                most = MAX(most, seen[frame]);
            }
        }
        struct error error;
        struct frame_list *list = frame_list_parse(text->str, 80, &error);
        assert_int_equal(list == NULL, most > 1);
        for (int frame = 0; list && frame < 80; frame++)
            assert_int_equal(frame_list_has(list, frame), seen[frame]);
        frame_list_destroy(list);
    }
}

static void bounds_and_contiguity(void **state)
{
    (void)state;
    struct error error;
    int64_t least, greatest;
    struct frame_list *list = frame_list_parse("50,10-30x10,2-3", 100, &error);
    frame_list_bounds(list, 2, 3, &least, &greatest);
    assert_int_equal(least, 2);
    assert_int_equal(greatest, 30);
    assert_false(frame_list_is_contiguous(list));
    frame_list_destroy(list);

    list = frame_list_parse("3,4-9,10-11x5", 100, &error);
    assert_true(frame_list_is_contiguous(list));
    frame_list_destroy(list);
}

static void shards_tile_the_whole_evenly(void **state)
{
    (void)state;
    for (int total = 0; total < 25; total++)
        for (int count = 1; count < 30; count++) {
            int64_t next = 0, first, size;
            for (int index = 1; index <= count; index++) {
                shard_part((struct shard){index, count}, total, &first, &size);
                assert_int_equal(first, next);
                assert_in_range(size, total / count, total / count + 1);
                next += size;
            }
            assert_int_equal(next, total);
        }
}

static void shards_count_from_one(void **state)
{
    (void)state;
    struct shard shard;
    struct error error;
    assert_true(shard_parse("2/8", &shard, &error));
    assert_int_equal(shard.index, 2);
    assert_int_equal(shard.count, 8);
    const char *const bad[] = {"0/4", "5/4", "1/0", "2", "/4", "1/2/3", "-1/4", "1/4294967297"};
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
        assert_false(shard_parse(bad[i], &shard, &error));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists_keep_their_order),       cmocka_unit_test(bad_lists_name_the_cause),
        cmocka_unit_test(overlap_agrees_with_counting), cmocka_unit_test(bounds_and_contiguity),
        cmocka_unit_test(shards_tile_the_whole_evenly), cmocka_unit_test(shards_count_from_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
