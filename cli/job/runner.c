#include "cli/job/runner.h"

#include "cli/base/interrupt.h"
#include "cli/base/progress.h"
#include "cli/job/writers.h"
#include "gles/base/stopwatch.h"

#include <glib.h>

enum {
    ON_DEVICE = 2, // frames started and not yet taken, so that the device never waits for us
    MOST_RUNS = 4, // jobs in hand; each may hold a video encoder's buffers
    THREADS_A_RUN = 6,
};

// The slots of all renderers stay within this, but for a single frame that is larger.
#define SLOT_BUDGET (INT64_C(1) << 30)

struct started {
    int slot;
    int64_t index;
};

// A job in hand.
struct run {
    struct job *job;
    int64_t tag, needed;
    struct delivery *delivery;
    int64_t slot_bytes;

    bool drawing;
    int64_t next_index, started, taken;
    struct started on_device[ON_DEVICE];
};

struct runner {
    struct runner_setup setup;
    struct writers *writers;
    struct progress progress;
    struct run runs[MOST_RUNS]; // oldest first
    int run_count, run_limit;
    int64_t frames_past; // of jobs that are over
};

struct runner *runner_create(const struct runner_setup *setup, struct error *error)
{
    int run_limit = MIN(MOST_RUNS, 2 + setup->stats->threads / THREADS_A_RUN);
    struct writers *writers =
        writers_create(setup->stats->threads, run_limit * setup->options->outputs.count, error);
    if (!writers)
        return NULL;
    struct runner *runner = g_new0(struct runner, 1);
    runner->setup = *setup;
    runner->writers = writers;
    runner->run_limit = run_limit;
    runner->progress = progress_start(setup->frame_total, setup->options->quiet);
    return runner;
}

void runner_report(struct runner *runner, int64_t tag, int64_t frames, const struct error *failure)
{
    runner->frames_past += frames;
    if (failure)
        progress_clear(&runner->progress);
    runner->setup.report(runner->setup.user, tag, failure);
}

// Frees what jobs no longer need, reports those that are over, and shows progress.
static void tend(struct runner *runner)
{
    int64_t written = 0;
    bool failed = false;
    int kept = 0;
    for (struct run *run = runner->runs; run < runner->runs + runner->run_count; run++) {
        struct delivery_state state = delivery_state(run->delivery);
        failed |= state.failure != NULL;
        if (state.stage != DELIVERY_WRITING) {
            show_stop(run->job->show);
            run->slot_bytes = 0;
        }
        if (state.stage != DELIVERY_OVER) {
            // The last frame counts only once the files are finished.
            written += MIN(state.frames_written, MAX(run->needed - 1, 0));
            runner->runs[kept++] = *run;
            continue;
        }
        runner->setup.stats->encoding += state.write_seconds;
        runner->setup.stats->finishing += state.finish_seconds;
        runner_report(runner, run->tag, run->needed, state.failure);
        delivery_destroy(run->delivery);
        job_destroy(run->job);
    }
    runner->run_count = kept;
    if (!failed)
        progress_update(&runner->progress, runner->frames_past + written);
}

static unsigned forms_of(const struct job *job)
{
    unsigned forms = 0;
    for (int i = 0; i < job->destination_count; i++)
        if (!job->destinations[i].complete)
            forms |= job->destinations[i].traits.forms;
    return forms ? forms : 1U << FRAME_RGBA8;
}

static int64_t frame_bytes(const struct job *job)
{
    int64_t pixels = (int64_t)job->clip.width * job->clip.height;
    const int64_t sizes[FRAME_FORM_COUNT] = {
        [FRAME_RGBA8] = pixels * 4,
        [FRAME_RGBA16] = pixels * 8,
        [FRAME_HALF] = pixels * 8,
        [FRAME_YUV420] = frame_yuv(job->clip.width, job->clip.height).size,
    };
    int64_t bytes = 0;
    for (int form = 0; form < FRAME_FORM_COUNT; form++)
        bytes += forms_of(job) >> form & 1 ? sizes[form] : 0;
    return bytes;
}

// One for each frame on the device, one for each thread that can be encoding, and one waiting.
static int count_slots(const struct job *job, int threads)
{
    int encoding = 1;
    for (int i = 0; i < job->destination_count; i++)
        if (job->destinations[i].traits.concurrent)
            encoding = threads;
    int64_t wanted = MIN(ON_DEVICE + encoding + 1, RENDERER_MAX_SLOTS);
    return (int)CLAMP(SLOT_BUDGET / frame_bytes(job), 1, wanted);
}

static bool has_room(const struct runner *runner, int64_t slot_bytes)
{
    int64_t held = 0;
    for (int i = 0; i < runner->run_count; i++)
        held += runner->runs[i].slot_bytes;
    return runner->run_count < runner->run_limit && (held == 0 || held + slot_bytes <= SLOT_BUDGET);
}

static bool start_show(struct runner *runner, const struct job *job, struct error *error)
{
    struct renderer_options *options = &job->show->options;
    options->forms = forms_of(job);
    options->pulse = progress_pulse;
    options->pulse_user = &runner->progress;
    options->timed = stats_are_wanted(job->options);
    memcpy(options->matte, job->clip.encoder.matte.color, sizeof options->matte);
    return show_start(job->show, error);
}

static bool start_frame(struct run *run, struct error *error)
{
    while (!job_needs_frame(run->job, run->next_index))
        run->next_index++;
    struct started next = {delivery_claim_slot(run->delivery), run->next_index++};
    run->on_device[run->started++ % ON_DEVICE] = next;
    return renderer_start_frame(run->job->show->renderer, job_frame_number(run->job, next.index),
                                next.slot, error);
}

static bool take_frame(struct run *run, struct stats *stats, struct error *error)
{
    struct started oldest = run->on_device[run->taken++ % ON_DEVICE];
    double start = seconds_now();
    const struct frame *frame = renderer_take_frame(run->job->show->renderer, oldest.slot, error);
    if (!frame)
        return false;
    stats->wait_device += seconds_now() - start;
    delivery_post(run->delivery, oldest.slot, frame, oldest.index);

    if (stats->frames++ == 0)
        stats->first_frame = seconds_now();
    if (run->taken == 1) {
        struct renderer_times times = renderer_times(run->job->show->renderer);
        stats_add_warm_up(stats, &times);
    }
    if (run->taken == run->needed && stats_are_wanted(run->job->options))
        stats_look_at(stats, frame);
    return true;
}

static void stop_drawing(struct run *run, struct stats *stats, const struct error *failure)
{
    if (run->job->show->renderer) {
        struct renderer_times times = renderer_times(run->job->show->renderer);
        times.loading += run->job->load_seconds;
        stats_add_times(stats, &times);
    }
    run->drawing = false;
    delivery_close(run->delivery, failure);
}

// False if the run can only wait for its outputs.
static bool advance(struct runner *runner, struct run *run)
{
    struct stats *stats = runner->setup.stats;
    struct delivery_state state = delivery_state(run->delivery);
    struct error error;
    bool well = interrupt_check(&error);
    if (!well || state.failure || run->taken == run->needed)
        stop_drawing(run, stats, well ? NULL : &error);
    else if (!run->job->show->renderer)
        well = start_show(runner, run->job, &error);
    else if (run->started < MIN(run->needed, run->taken + ON_DEVICE) && state.has_free_slot)
        well = start_frame(run, &error);
    else if (run->started > run->taken)
        well = take_frame(run, stats, &error);
    else
        return false;
    if (!well && run->drawing)
        stop_drawing(run, stats, &error);
    return true;
}

static void step(struct runner *runner)
{
    bool advanced = false;
    for (int i = 0; i < runner->run_count && !advanced; i++)
        advanced = runner->runs[i].drawing && advance(runner, &runner->runs[i]);
    if (!advanced) {
        double start = seconds_now();
        writers_wait(runner->writers);
        runner->setup.stats->wait_output += seconds_now() - start;
    }
    tend(runner);
}

bool runner_work(struct runner *runner)
{
    for (int i = 0; i < runner->run_count; i++)
        if (runner->runs[i].drawing || runner->runs[i].job->show->renderer) {
            step(runner);
            return true;
        }
    return false;
}

void runner_add(struct runner *runner, struct job *job, int64_t tag)
{
    int64_t needed = job_frames_needed(job);
    int slot_count = count_slots(job, runner->setup.stats->threads);
    int64_t slot_bytes = MIN(slot_count, needed) * frame_bytes(job);
    while (!has_room(runner, slot_bytes))
        step(runner);
    runner->runs[runner->run_count++] =
        (struct run){job,
                     tag,
                     needed,
                     .slot_bytes = slot_bytes,
                     .drawing = true,
                     .delivery = delivery_create(runner->writers, job, slot_count)};
}

void runner_destroy(struct runner *runner)
{
    while (runner->run_count > 0)
        step(runner);
    progress_clear(&runner->progress);
    writers_destroy(runner->writers);
    g_free(runner);
}
