#include "cli/preview/agenda.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { FRAME_BYTES = 10000, LATER = 10 };

static struct agenda agenda;

static void look_at(int64_t tab, int64_t frame, bool moving)
{
    agenda_move(&agenda, (struct viewer){tab, frame, moving, 0, 0});
}

static void finish(struct task task, size_t bytes)
{
    g_autoptr(GBytes) file = g_bytes_new_take(g_malloc0(bytes), bytes);
    agenda_finish(&agenda, task, file);
}

// Does up to so many tasks, and expects a list of them such as "3 4 F3", where F is full quality.
static void expect_work(double now, int most, const char *expected)
{
    g_autoptr(GString) done = g_string_new(NULL);
    struct task task;
    double wake;
    for (int i = 0; i < most && agenda_next(&agenda, now, &task, &wake); i++) {
        g_string_append_printf(done, "%s%s%d", i ? " " : "",
                               task.quality == QUALITY_FULL ? "F" : "", (int)task.number);
        finish(task, FRAME_BYTES);
    }
    assert_string_equal(done->str, expected);
}

static void start(size_t cache_bytes, int64_t frame_count)
{
    if (agenda.frame_count)
        agenda_release(&agenda);
    agenda = agenda_create(cache_bytes);
    agenda_restart(&agenda, frame_count, 0);
}

static void what_is_asked_for_goes_first_and_full_quality_waits_for_a_rest(void **state)
{
    (void)state;
    start(1000000, 8);
    expect_work(0, 9, "");
    look_at(1, 6, false);
    expect_work(0, 3, "6 7 0");
    look_at(2, 3, true);
    expect_work(LATER, 99, "3 4 5 1 2 F6");
    look_at(2, 99, false);
    expect_work(LATER, 9, "F7");
    agenda_restart(&agenda, 2, 0);
    expect_work(3600, 9, ""); // both pages have gone silent
}

static void stale_work_makes_way(void **state)
{
    (void)state;
    start(1000000, 8);
    look_at(1, 2, false);
    expect_work(0, 2, "2 3");
    struct task full = {QUALITY_FULL, 2}, ahead = {QUALITY_DRAFT, 4};
    assert_false(agenda_is_stale(&agenda, full, LATER) || agenda_is_stale(&agenda, ahead, LATER));
    look_at(1, 2, true);
    assert_true(agenda_is_stale(&agenda, full, 0));
    look_at(1, 7, false);
    assert_true(agenda_is_stale(&agenda, full, 0) && agenda_is_stale(&agenda, ahead, LATER));
    assert_false(agenda_is_stale(&agenda, ahead, 0.1));
    look_at(2, 4, false);
    assert_false(agenda_is_stale(&agenda, ahead, LATER));
}

static void a_small_cache_moves_with_the_playhead_and_then_rests(void **state)
{
    (void)state;
    start(6 * FRAME_BYTES, 100);
    look_at(1, 98, true);
    expect_work(0, 99, "98 99 0 1 2");
    look_at(1, 0, true);
    expect_work(0, 99, "3 4");
    assert_null(frame_cache_find(&agenda.caches[QUALITY_DRAFT], 99));

    start(FRAME_BYTES, 100); // too small for even one
    look_at(1, 5, false);
    look_at(2, 50, false);
    expect_work(LATER, 99, "50 5 F50 F5");

    start(6 * FRAME_BYTES, 100); // other pages' frames take the room
    for (int tab = 4; tab >= 0; tab--)
        look_at(tab, 10 * tab, true);
    expect_work(0, 99, "0 10 20 30 40 1");
}

static void a_frame_that_fails_is_not_tried_again(void **state)
{
    (void)state;
    start(1000000, 8);
    look_at(1, 2, false);
    finish((struct task){QUALITY_DRAFT, 2}, 0);
    expect_work(LATER, 9, "");
    look_at(1, 5, false);
    expect_work(LATER, 9, "5 F5");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_asked_for_goes_first_and_full_quality_waits_for_a_rest),
        cmocka_unit_test(stale_work_makes_way),
        cmocka_unit_test(a_small_cache_moves_with_the_playhead_and_then_rests),
        cmocka_unit_test(a_frame_that_fails_is_not_tried_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
