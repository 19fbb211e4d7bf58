#include "cli/batch/survey.h"

#include "cli/base/parallel.h"
#include "cli/batch/claims.h"

#include <glib.h>
#include <stdatomic.h>

enum {
    MOST_THREADS = 8, // each holds a row's pictures, decoded
    MOST_FAULTS_SHOWN = 5,
};

struct sweep {
    struct survey *survey;
    struct claims *claims;
    atomic_bool reached;
};

struct survey *survey_create(const struct batch *batch, struct shard shard, bool resume)
{
    struct survey *survey = g_new0(struct survey, 1);
    survey->batch = batch;
    survey->ledger = resume ? ledger_create() : NULL;
    survey->rows = g_new0(struct row_plan, batch->table->row_count);
    shard_part(shard, batch->table->row_count, &survey->first, &survey->count);
    return survey;
}

void survey_destroy(struct survey *survey)
{
    for (int i = 0; i < survey->batch->table->row_count; i++) {
        g_strfreev(survey->rows[i].outputs);
        g_free(survey->rows[i].fault);
    }
    g_free(survey->rows);
    ledger_destroy(survey->ledger);
    g_free(survey);
}

// A row that is complete needs no decoding: its inputs are the bytes that it was made from.
static bool plan_row(const struct survey *survey, struct job *job, struct row_plan *plan,
                     struct error *error)
{
    struct error later;
    if (survey->ledger && job_identify(job, &later))
        job_resume(job, survey->ledger, 1);
    plan->frames = job->count;
    plan->needed = job_frames_needed(job);
    if (plan->needed > 0 && !(job_check(job, error) && job_identify(job, error)))
        return false;
    plan->identity = job->identity;
    plan->outputs = g_new0(char *, job->destination_count + 1);
    for (int i = 0; i < job->destination_count; i++)
        plan->outputs[i] = g_strdup(job->destinations[i].name);
    return true;
}

static void check_rows(void *context, size_t begin, size_t end)
{
    struct sweep *sweep = context;
    const struct survey *survey = sweep->survey;
    for (int row = (int)begin; row < (int)end; row++) {
        struct error error;
        bool reached = false, ours = row >= survey->first && row < survey->first + survey->count;
        struct job *job = batch_make_job(survey->batch, row, &reached, &error);
        if (job)
            claims_add(sweep->claims, row, job);
        if (!job || (ours && !plan_row(survey, job, &survey->rows[row], &error)))
            survey->rows[row].fault = g_strdup(error.message);
        if (reached)
            sweep->reached = true;
        job_destroy(job);
    }
}

// A fault that is the same in every row, as one in the preset is, is shown once.
static bool report_faults(const struct survey *survey, struct error *error)
{
    const struct csv_table *table = survey->batch->table;
    g_autoptr(GString) text = g_string_new(NULL);
    int bad = 0, shown = 0;
    const char *last = NULL;
    for (int row = 0; row < table->row_count; row++) {
        const char *fault = survey->rows[row].fault;
        bad += fault != NULL;
        if (!fault || shown == MOST_FAULTS_SHOWN || g_strcmp0(fault, last) == 0)
            continue;
        g_string_append_printf(text, "%s%s:%d: %s", shown++ ? "\n" : "", table->name,
                               table->rows[row].line, fault);
        last = fault;
    }
    if (bad > 1)
        g_string_append_printf(text, "\n%d of %d rows are bad, so none was rendered", bad,
                               table->row_count);
    return bad == 0 || error_set(error, STATUS_BAD_INPUT, "%s", text->str);
}

static bool refuse_unreached(const struct batch *batch, struct error *error)
{
    g_autofree char *columns = batch_list_columns(batch);
    g_autofree char *names = g_strjoinv("}, ${", batch->preset_names);
    g_autofree char *uses = *names ? g_strdup_printf("${%s}", names) : g_strdup("no variables");
    return error_set(error, STATUS_BAD_INPUT,
                     "%s:%d: no column reaches the preset. The header has %s, and %s uses %s; map "
                     "a column to a variable with --var 'VARIABLE=${COLUMN}'",
                     batch->table->name, batch->table->header.line, columns, batch->source->name,
                     uses);
}

bool survey_run(struct survey *survey, struct error *error)
{
    const struct batch *batch = survey->batch;
    struct sweep sweep = {survey, claims_create(batch), false};
    parallel_for(MIN(batch->threads, MOST_THREADS), batch->table->row_count, 1, check_rows, &sweep);
    bool passed = report_faults(survey, error) &&
                  (sweep.reached || refuse_unreached(batch, error)) &&
                  claims_check(sweep.claims, error);
    claims_destroy(sweep.claims);
    for (int64_t row = survey->first; row < survey->first + survey->count; row++)
        survey->frames_needed += survey->rows[row].needed;
    return passed;
}

struct job *survey_make_job(const struct survey *survey, int row, struct error *error)
{
    bool reached;
    struct job *job = batch_make_job(survey->batch, row, &reached, error);
    if (!job || !job_check(job, error)) {
        job_destroy(job);
        return NULL;
    }
    // If an input has changed since the survey, the record names its old bytes and is never used.
    const struct row_plan *plan = &survey->rows[row];
    job->identity = plan->identity;
    if (survey->ledger)
        job_resume(job, survey->ledger, survey->batch->threads);
    if (job_load(job, error))
        return job;
    job_destroy(job);
    return NULL;
}
