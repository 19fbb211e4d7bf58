#include "gles/device/timer.h"

#include "gles/base/stopwatch.h"

// Software works while we wait, so the clock on the wall is its clock too.
static bool uses_queries(const struct device *device)
{
    return device->query_counter && !device->software;
}

void timer_mark(struct timer *timer, enum pass pass)
{
    int mark = timer->count;
    if (!timer->device || (mark > 0 && timer->passes[mark - 1] == pass) ||
        mark >= TIMER_MOST_MARKS - (pass != PASS_COUNT))
        return;
    timer->passes[timer->count++] = pass;
    if (uses_queries(timer->device)) {
        if (!timer->queries[mark])
            glGenQueries(1, &timer->queries[mark]);
        timer->device->query_counter(timer->queries[mark], GL_TIMESTAMP_EXT);
    } else {
        glFinish();
        timer->times[mark] = seconds_now() - timer->device->compiling;
    }
}

void timer_collect(struct timer *timer, double sums[PASS_COUNT])
{
    for (int i = 0; i < timer->count; i++) {
        if (uses_queries(timer->device)) {
            GLuint64 nanoseconds = 0;
            timer->device->query_result(timer->queries[i], GL_QUERY_RESULT, &nanoseconds);
            timer->times[i] = (double)(nanoseconds % (UINT64_C(1) << 52)) * 1e-9;
        }
        if (i > 0 && timer->passes[i - 1] != PASS_COUNT)
            sums[timer->passes[i - 1]] += timer->times[i] - timer->times[i - 1];
    }
    timer->count = 0;
}

void timer_release(struct timer *timer)
{
    glDeleteQueries(TIMER_MOST_MARKS, timer->queries);
}
