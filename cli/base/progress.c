#include "cli/base/progress.h"

#include "gles/base/stopwatch.h"

#include <glib.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"

enum { LONGEST_BAR = 30, SHORTEST_BAR = 8, PULSE_LINE_SECONDS = 10, NO_PULSE = -1 };

struct progress progress_start(int64_t total, bool quiet)
{
    return (struct progress){
        .total = total,
        .quiet = quiet || total == 0,
        .terminal = isatty(STDERR_FILENO) && g_strcmp0(getenv("TERM"), "dumb") != 0,
        .last_time = seconds_now(),
        .done_time = seconds_now(),
    };
}

static void add_rate(GString *text, const struct progress *progress, int64_t done, double now)
{
    if (done <= progress->first_done || now <= progress->first_time)
        return;
    double rate = (double)(done - progress->first_done) / (now - progress->first_time);
    int64_t left = llround((double)(progress->total - done) / rate);
    g_string_append_printf(text, "  %.*f fps  ", rate < 10 ? 1 : 0, rate);
    if (left >= 3600)
        g_string_append_printf(text, "%" PRId64 ":", left / 3600);
    g_string_append_printf(text, "%02d:%02d left", (int)(left / 60 % 60), (int)(left % 60));
}

static void draw_bar(const struct progress *progress, int percent, int frame_percent, double now)
{
    int64_t done = progress->done;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%3d%%  %" PRId64 "/%" PRId64, percent, done, progress->total);
    if (frame_percent == NO_PULSE)
        add_rate(text, progress, done, now);
    else
        g_string_append_printf(text, "  this frame: %d%%", frame_percent);

    // A line that wrapped could not be erased.
    struct winsize window = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    int columns = window.ws_col ? window.ws_col - 1 : 79;
    int width = MIN(LONGEST_BAR, columns - 48);
    if (width >= SHORTEST_BAR) {
        g_autofree char *bar = g_strnfill(width * percent / 100, '#');
        g_autofree char *framed = g_strdup_printf("[%-*s] ", width, bar);
        g_string_prepend(text, framed);
    }
    fprintf(stderr, ERASE_LINE "%.*s", columns, text->str);
}

void progress_update(struct progress *progress, int64_t done)
{
    if (progress->quiet)
        return;
    double now = seconds_now(), silence = now - progress->last_time;
    if (done > progress->done)
        progress->done_time = now;
    progress->done = done;
    if (progress->first_done == 0) {
        progress->first_done = done;
        progress->first_time = now;
    }
    int percent = MAX((int)(done * 100 / progress->total), progress->percent);
    int gain = percent - progress->percent;
    bool just_ended = percent == 100 && gain > 0;
    if (progress->terminal && (!progress->drawn || just_ended || silence >= 0.1)) {
        draw_bar(progress, percent, NO_PULSE, now);
        progress->drawn = true;
    } else if (!progress->terminal &&
               (just_ended || (gain >= 10 && silence >= 1) || (gain > 0 && silence >= 10))) {
        fprintf(stderr, "Progress: %d%%\n", percent);
    } else {
        return;
    }
    progress->percent = percent;
    progress->last_time = now;
}

void progress_pulse(void *user, double share)
{
    struct progress *progress = user;
    double now = seconds_now();
    if (progress->quiet ||
        now - progress->done_time < (progress->terminal ? 1 : PULSE_LINE_SECONDS))
        return;
    if (!progress->terminal && now - progress->last_time < PULSE_LINE_SECONDS)
        return;
    // The share is rough, so the total neither goes back nor reaches its end by it.
    int frame_percent = CLAMP((int)(share * 100), 0, 99);
    int percent = (int)((progress->done * 100 + frame_percent) / progress->total);
    progress->percent = MAX(progress->percent, MIN(percent, 99));
    progress->last_time = now;
    progress->drawn = progress->terminal;
    if (progress->terminal)
        draw_bar(progress, progress->percent, frame_percent, now);
    else
        fprintf(stderr, "Progress: %d%% (this frame: %d%%)\n", progress->percent, frame_percent);
}

void progress_clear(struct progress *progress)
{
    if (progress->drawn)
        fputs(ERASE_LINE, stderr);
    progress->drawn = false;
}
