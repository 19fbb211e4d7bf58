#include "cli/base/interrupt.h"
#include "cli/base/staged.h"
#include "cli/batch/log.h"
#include "cli/command/plan.h"
#include "cli/job/runner.h"
#include "gles/base/stopwatch.h"

#include <glib.h>
#include <malloc.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

// One row may be too much for a device. After this many running, the device is taken to be lost.
enum { MOST_DEVICE_FAILURES = 3 };

struct shift {
    const struct batch_options *options;
    struct survey *survey;
    struct stats stats;
    int log; // or -1
    double *starts;
    int results[ROW_RESULT_COUNT];
    int device_failures;      // running
    int64_t device_failed_at; // the latest such row, or -1
    struct error log_failure;
};

// The next row, which is loaded while those before it are drawn.
struct upcoming {
    const struct survey *survey;
    int row;
    bool threaded;
    atomic_bool made;
    pthread_t thread;
    struct job *job;
    struct error error;
};

static void note_row(struct shift *shift, int row, enum row_result result,
                     const struct error *failure)
{
    shift->results[result]++;
    double seconds = result == ROW_SKIPPED ? 0 : seconds_now() - shift->starts[row];
    if (shift->log >= 0 && !shift->log_failure.status)
        log_row(shift->log, shift->survey, row, result, seconds, failure, &shift->log_failure);
}

static void note_result(void *user, int64_t tag, const struct error *failure)
{
    struct shift *shift = user;
    if (failure && !*failure->message)
        return; // interrupted
    if (failure && failure->status == STATUS_DEVICE) {
        shift->device_failures++;
        shift->device_failed_at = MAX(shift->device_failed_at, tag);
    } else if (!failure && tag > shift->device_failed_at) {
        shift->device_failures = 0;
    }
    if (failure) {
        struct error placed = *failure;
        batch_blame(shift->survey->batch, (int)tag, &placed);
        fprintf(stderr, "%s\n", placed.message);
    }
    note_row(shift, (int)tag, failure ? ROW_FAILED : ROW_DONE, failure);
}

static void *make_job(void *user)
{
    struct upcoming *next = user;
    next->job = survey_make_job(next->survey, next->row, &next->error);
    next->made = true;
    return NULL;
}

// Starts on the first row from `row` on that needs rendering. False if there is none.
static bool begin_row(struct shift *shift, struct upcoming *next, int row)
{
    const struct survey *survey = shift->survey;
    for (; row < survey->first + survey->count; row++) {
        const struct row_plan *plan = &survey->rows[row];
        shift->stats.skipped += plan->frames - plan->needed;
        if (plan->needed == 0) {
            note_row(shift, row, ROW_SKIPPED, NULL);
            continue;
        }
        *next = (struct upcoming){.survey = survey, .row = row};
        next->threaded = pthread_create(&next->thread, NULL, make_job, next) == 0;
        return true;
    }
    return false;
}

static struct job *await_row(struct upcoming *next, struct runner *runner)
{
    while (next->threaded && !next->made && runner_work(runner))
        continue;
    if (next->threaded)
        pthread_join(next->thread, NULL);
    else
        make_job(next);
    return next->job;
}

static void feed_runner(struct shift *shift, struct runner *runner)
{
    struct upcoming next;
    struct error interrupted;
    for (bool more = begin_row(shift, &next, (int)shift->survey->first); more;) {
        struct job *job = await_row(&next, runner);
        int row = next.row;
        if (!interrupt_check(&interrupted) || shift->device_failures >= MOST_DEVICE_FAILURES) {
            job_destroy(job);
            return;
        }
        shift->starts[row] = seconds_now();
        if (!job)
            runner_report(runner, row, shift->survey->rows[row].needed, &next.error);
        more = begin_row(shift, &next, row + 1);
        if (job)
            runner_add(runner, job, row);
    }
}

static bool run_rows(struct shift *shift, struct error *error)
{
    const struct survey *survey = shift->survey;
    struct runner_setup setup = {
        .options = &shift->options->job,
        .stats = &shift->stats,
        .frame_total = survey->frames_needed,
        .report = note_result,
        .user = shift,
    };
    survey_warn_of_leftovers(survey);
    struct runner *runner = runner_create(&setup, error);
    if (!runner)
        return false;
    interrupt_defer();
    feed_runner(shift, runner);
    runner_destroy(runner);
    return interrupt_check(error);
}

static bool conclude(const struct shift *shift, struct error *error)
{
    const struct job_options *options = &shift->options->job;
    int total = (int)shift->survey->count, done = shift->results[ROW_DONE];
    int skipped = shift->results[ROW_SKIPPED], failed = shift->results[ROW_FAILED];
    if (!options->quiet)
        stats_summarize(&shift->stats, done, "row", "", skipped);
    if (!stats_report(&shift->stats, options, &shift->survey->batch->stage->chosen, error))
        return false;
    if (shift->device_failed_at >= 0)
        return error_set(error, STATUS_DEVICE,
                         "the device failed, and %d of %d rows are missing; --resume renders only "
                         "those",
                         total - done - skipped, total);
    if (shift->log_failure.status) {
        *error = shift->log_failure;
        return false;
    }
    return !failed || error_set(error, STATUS_DIFFERENT,
                                "%d of %d rows failed; --resume renders only those", failed, total);
}

static bool check(void *user, struct error *error)
{
    return survey_run(user, error);
}

// Where there may be nothing to draw, the device waits until that is known.
static bool prepare(struct shift *shift, struct error *error)
{
    const struct job_options *options = &shift->options->job;
    struct survey *survey = shift->survey;
    if (!options->resume && survey->count > 0)
        return stage_open(survey->batch->stage, check, survey, error);
    return survey_run(survey, error) &&
           (survey->frames_needed == 0 || stage_open(survey->batch->stage, NULL, NULL, error));
}

// Each row frees an encoder's worth of memory, and the next asks for the same. In one heap that is
// never trimmed it gets those pages back; with a heap for each thread, every heap grows to hold
// them.
static void reuse_memory(void)
{
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_MMAP_THRESHOLD, 32 << 20); // the most that glibc allows
    mallopt(M_TRIM_THRESHOLD, INT_MAX);
}

static bool run(const struct arguments *arguments, struct error *error)
{
    const struct batch_options *options = arguments->options;
    struct shift shift = {options, .stats = stats_start(), .log = -1, .device_failed_at = -1};
    reuse_memory();
    struct batch *batch = batch_create(arguments->operands.items[0], options, error);
    if (!batch)
        return false;
    batch_warn_of_slips(batch);
    shift.stats.threads = batch->stage->threads;
    shift.survey = survey_create(batch, options->job.shard, options->job.resume);
    shift.starts = g_new0(double, batch->table->row_count);
    bool done = prepare(&shift, error) && staged_check(options->job.stats_path, error) &&
                (!options->log_path || (shift.log = log_open(options->log_path, error)) >= 0) &&
                run_rows(&shift, error) && conclude(&shift, error);
    if (shift.log >= 0)
        close(shift.log);
    g_free(shift.starts);
    survey_destroy(shift.survey);
    batch_destroy(batch);
    return done;
}

bool batch_plan(const struct arguments *arguments, struct plan *plan, struct error *error)
{
    struct batch *batch = batch_create(arguments->operands.items[0], arguments->options, error);
    if (!batch)
        return false;
    plan->count = batch->table->row_count;
    struct survey *survey = survey_create(batch, (struct shard){0}, false);
    bool passed = survey_run(survey, error);
    survey_destroy(survey);
    batch_destroy(batch);
    return passed;
}

static const struct flag flags[] = {
    {"rows", FLAG_TEXT, offsetof(struct batch_options, rows_path), .value = "CSV", .required = true,
     .offer = OFFER_FILE,
     .help = "A header, then a row for each output: UTF-8, with commas, semicolons or tabs; - is "
             "standard input"},
    {"output", FLAG_LIST, offsetof(struct batch_options, job.outputs), .letter = 'o',
     .value = "OUTPUT", .required = true, .offer = OFFER_FILE,
     .help = "A name as for render, with ${COLUMN} or ${row} in it, in single quotes"},
    {"log", FLAG_TEXT, offsetof(struct batch_options, log_path), .value = "FILE",
     .offer = OFFER_FILE,
     .help = "Append a line of JSON for each row as it ends; - is standard output"},
    {0},
};

const struct command batch_command = {
    .name = "batch",
    .usage = "PRESET --rows CSV -o OUTPUT",
    .summary = "Render a preset once for each row of a CSV file",
    .description =
        "Each column fills the preset's variable of the same name. Columns, and ${row}, which "
        "counts from 0001, also fill -o, --var and --audio, so --var 'text=${name}' maps one name "
        "to another.\n\n"
        "Every row is checked before any is rendered. A row that fails later doesn't stop the "
        "others, and the exit status is then 1. --shard divides the rows.",
    .examples = (const char *const[]){"motes batch title --rows names.csv --var 'text=${name}' -o "
                                      "'out/${id}.mp4'",
                                      NULL},
    .groups = (const struct flag_group[]){{"Rows", flags, 0}, JOB_FLAG_GROUPS, {0}},
    .options_size = sizeof(struct batch_options),
    .min_operands = 1,
    .max_operands = 1,
    .offer = OFFER_PRESET,
    .run = run,
};
