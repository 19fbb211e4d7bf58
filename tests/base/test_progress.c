#include "cli/base/progress.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>
#include <stdio.h>
#include <unistd.h>

// What a pulse prints after that many seconds of silence.
static void expect(struct progress *progress, double silence, double share, const char *pattern)
{
    FILE *capture = tmpfile();
    int original = dup(STDERR_FILENO);
    dup2(fileno(capture), STDERR_FILENO);
    progress->last_time -= silence;
    progress->done_time -= silence;
    progress_pulse(progress, share);
    dup2(original, STDERR_FILENO);
    close(original);

    char text[200] = "";
    assert_true(pread(fileno(capture), text, sizeof text - 1, 0) >= 0);
    fclose(capture);
    if (!g_pattern_match_simple(pattern, text))
        fail_msg("\"%s\" is not \"%s\"", text, pattern);
}

static void a_log_gets_a_line_now_and_then(void **state)
{
    (void)state;
    struct progress progress = progress_start(2, false);
    progress.terminal = false;
    expect(&progress, -1000, 0.25, "");
    expect(&progress, 2000, 0.5, "Progress: 25% (this frame: 50%)\n");
    expect(&progress, 1000, 0.25, "Progress: 25% (this frame: 25%)\n");
    progress.done = 1;
    progress.done_time += 1e6; // frames are quick, though the percentage is slow
    expect(&progress, 1000, 1, "");
    progress.done_time -= 1e6;
    expect(&progress, 1000, 1, "Progress: 99% (this frame: 99%)\n");
    progress.quiet = true;
    expect(&progress, 1000, 1, "");
}

static void a_terminal_gets_its_bar_drawn_again(void **state)
{
    (void)state;
    struct progress progress = progress_start(1, false);
    progress.terminal = true;
    expect(&progress, 2, 0.5, "\r*[#* ]  50%  0/1  this frame: 50%");
    assert_true(progress.drawn);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_log_gets_a_line_now_and_then),
        cmocka_unit_test(a_terminal_gets_its_bar_drawn_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
