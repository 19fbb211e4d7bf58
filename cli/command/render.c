#include "cli/base/interrupt.h"
#include "cli/base/staged.h"
#include "cli/base/warning.h"
#include "cli/command/plan.h"
#include "cli/job/leftovers.h"
#include "cli/job/runner.h"
#include "gles/base/parallel.h"

#include <glib.h>

struct options {
    struct job_options job;
    bool discard;
};

struct render {
    const struct job_options *options;
    struct job *job;
    struct stage *stage;
    struct stats stats;
    struct error *error;
    bool failed;
};

static struct job *make_job(const struct arguments *arguments, struct stage *stage,
                            struct shard shard, struct error *error)
{
    const struct options *all = arguments->options;
    const struct job_options *options = &all->job;
    if (all->discard == (options->outputs.count > 0)) {
        error_set(error, STATUS_BAD_INPUT, "%s",
                  all->discard
                      ? "--discard writes nothing, so it can't go with -o"
                      : "-o is missing: name an output, such as -o clip.mp4 or -o frames/");
        return NULL;
    }
    struct preset *preset = overrides_load(&options->overrides, arguments->operands.items[0],
                                           options->drawing.pipeline, error);
    struct job_request request = {stage, options, &options->outputs, shard,
                                  .threads = stage->threads};
    return preset ? job_create(preset, &request, error) : NULL;
}

static bool inspect(struct render *render, struct error *error)
{
    return job_check(render->job, error) && job_identify(render->job, error);
}

static bool load_part(void *user, size_t part, struct error *error)
{
    struct render *render = user;
    if (part == 0)
        return (render->options->resume || inspect(render, error)) && job_load(render->job, error);
    const struct destination *destination = &render->job->destinations[part - 1];
    if (!destination->complete)
        output_warm_up(destination->output);
    return true;
}

static bool load(void *user, struct error *error)
{
    const struct render *render = user;
    return parallel_try(render->stage->threads, 1 + render->job->destination_count, load_part, user,
                        error);
}

// Pictures are decoded and paired, and encoders started, while the device opens, unless there
// proves to be nothing to draw.
static bool prepare(struct render *render, struct error *error)
{
    const struct job_options *options = render->options;
    if (options->resume) {
        if (!inspect(render, error))
            return false;
        struct ledger *ledger = ledger_create();
        job_resume(render->job, ledger, render->stage->threads);
        ledger_destroy(ledger);
    }
    if (job_frames_needed(render->job) == 0)
        return load(render, error);
    return stage_open(render->stage, load, render, error);
}

static void note_result(void *user, int64_t tag, const struct error *failure)
{
    (void)tag;
    struct render *render = user;
    render->failed = failure != NULL;
    if (failure)
        *render->error = *failure;
}

static char *describe_outputs(const struct job *job)
{
    GString *text = g_string_new(NULL);
    for (int i = 0; i < job->destination_count; i++) {
        const struct destination *destination = &job->destinations[i];
        g_autofree char *segment =
            destination->traits.segmented ? output_path(destination->output, 0) : NULL;
        g_string_append_printf(text, "%s%s", i ? ", " : " to ",
                               segment ? segment : destination->name);
    }
    return g_string_free(text, false);
}

static void warn_of_leftovers(const struct job *job)
{
    struct ledger *ledger = ledger_create();
    g_autofree char *found = leftovers_describe(ledger, job);
    if (found)
        warn("%s", found);
    ledger_destroy(ledger);
}

static bool draw(struct render *render, struct error *error)
{
    struct runner_setup setup = {
        .options = render->options,
        .stats = &render->stats,
        .frame_total = job_frames_needed(render->job),
        .report = note_result,
        .user = render,
    };
    warn_of_leftovers(render->job);
    interrupt_defer();
    struct runner *runner = runner_create(&setup, error);
    if (!runner)
        return false;
    render->stats.skipped = render->job->count - setup.frame_total;
    g_autofree char *outputs = describe_outputs(render->job);
    runner_add(runner, g_steal_pointer(&render->job), 0);
    while (runner_work(runner))
        continue;
    stage_close(render->stage); // while the encoders drain
    runner_destroy(runner);
    if (render->failed)
        return false;
    if (!render->options->quiet)
        stats_summarize(&render->stats, render->stats.frames, "frame", outputs,
                        render->stats.skipped);
    return stats_report(&render->stats, render->options, &render->stage->chosen, error);
}

static bool run(const struct arguments *arguments, struct error *error)
{
    const struct job_options *options = arguments->options;
    struct render render = {options, .stats = stats_start(), .error = error};
    render.stage = stage_create(&options->device, options->threads);
    render.stats.threads = render.stage->threads;
    render.job = make_job(arguments, render.stage, options->shard, error);
    bool done = render.job && prepare(&render, error) && staged_check(options->stats_path, error) &&
                draw(&render, error);
    job_destroy(render.job);
    stage_destroy(render.stage);
    return done;
}

static bool plan_job(struct job *job, struct plan *plan, struct error *error)
{
    plan->count = frame_list_count(job->frames);
    for (int i = 0; i < job->destination_count; i++)
        if (job->destinations[i].traits.segmented)
            words_add(&plan->joined, job->options->outputs.items[i]);
    job->count = plan->count; // to check the inputs of every shard
    return job_check(job, error);
}

bool render_plan(const struct arguments *arguments, struct plan *plan, struct error *error)
{
    const struct job_options *options = arguments->options;
    struct stage *stage = stage_create(&options->device, options->threads);
    struct job *job = make_job(arguments, stage, (struct shard){1, 2}, error);
    bool passed = job && plan_job(job, plan, error);
    job_destroy(job);
    stage_destroy(stage);
    return passed;
}

static const struct flag flags[] = {
    {"output", FLAG_LIST, offsetof(struct job_options, outputs), .letter = 'o', .value = "OUTPUT",
     .offer = OFFER_FILE,
     .help =
         "Where frames go: x.mp4, .mov, .webm, .mkv, .webp, .apng or .gif; out/, out/%04d.png or "
         "out/####.exr; one.png; x.sums; or - for raw RGBA on standard output"},
    {"discard", FLAG_SWITCH, offsetof(struct options, discard),
     .help = "Render and read back every frame but write nothing, to time the device"},
    {0},
};

const struct command render_command = {
    .name = "render",
    .usage = "PRESET -o OUTPUT",
    .summary = "Render a preset to video, numbered pictures or checksums",
    .description =
        "Renders a preset once, to every output given. The output's name decides its format, and "
        "missing folders are made. The preset, its inputs and the encoders are checked before "
        "anything is written.\n\n"
        "With --shard, a sequence gets that part of its frames, and a video gets a segment beside "
        "it for \"motes join\".",
    .examples =
        (const char *const[]){
            "motes render fountain -o fountain.mp4",
            "motes render morph --var source=a.jpg --var target=b.png -o x.mp4 -o frames/",
            "motes render scene.yaml --frames 90 --set resolution=3840x2160 -o still.png",
            "motes render scene.yaml --shard 2/8 --resume --require-gpu -o long.mp4", NULL},
    .groups = (const struct flag_group[]){{"Output", flags, 0}, JOB_FLAG_GROUPS, {0}},
    .options_size = sizeof(struct options),
    .min_operands = 1,
    .max_operands = 1,
    .offer = OFFER_PRESET,
    .run = run,
};
