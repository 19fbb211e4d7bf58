#include "gles/device/pace.h"

#include "gles/base/stopwatch.h"

#include <unistd.h>

static const double PULSE_SECONDS = 0.2;

void pace_add(struct pace *pace, uint64_t work, double share)
{
    pace->work += work;
    if (pace->work >= PACE_PIECE) {
        pace->work = 0;
        GLsync *fence = &pace->fences[pace->pieces++ % PACE_AHEAD];
        while (*fence && glClientWaitSync(*fence, 0, 0) == GL_TIMEOUT_EXPIRED)
            usleep(100);
        glDeleteSync(*fence);
        *fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
        glFlush();
    }
    if (pace->options->abandons && !pace->abandoned)
        pace->abandoned = pace->options->abandons(pace->options->pulse_user);
    if (pace->options->pulse && seconds_now() - pace->pulsed > PULSE_SECONDS) {
        pace->options->pulse(pace->options->pulse_user, pace->from + pace->span * share);
        pace->pulsed = seconds_now();
    }
}

void pace_release(struct pace *pace)
{
    for (int i = 0; i < PACE_AHEAD; i++)
        glDeleteSync(pace->fences[i]);
}
