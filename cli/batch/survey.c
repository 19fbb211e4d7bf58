#include "cli/batch/survey.h"

#include "cli/base/warning.h"
#include "cli/batch/claims.h"
#include "cli/job/leftovers.h"
#include "gles/base/parallel.h"

#include <glib.h>
#include <stdatomic.h>
#include <unistd.h>

enum {
    MOST_THREADS = 8, // each holds a row's pictures, decoded
    MOST_FAULTS_SHOWN = 5,
};

struct sweep {
    struct survey *survey;
    struct claims *claims;
    atomic_bool reached;
    atomic_bool endangers; // a row would replace a file that Motes didn't make
};

struct survey *survey_create(const struct batch *batch, struct shard shard, bool resume)
{
    struct survey *survey = g_new0(struct survey, 1);
    survey->batch = batch;
    survey->ledger = ledger_create();
    survey->resume = resume;
    survey->rows = g_new0(struct row_plan, batch->table->row_count);
    shard_part(shard, batch->table->row_count, &survey->first, &survey->count);
    return survey;
}

void survey_destroy(struct survey *survey)
{
    for (int i = 0; i < survey->batch->table->row_count; i++) {
        g_strfreev(survey->rows[i].outputs);
        g_free(survey->rows[i].fault);
        g_free(survey->rows[i].leftovers);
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
    if (survey->resume && job_identify(job, &later))
        job_resume(job, survey->ledger, 1);
    plan->frames = job->count;
    plan->needed = job_frames_needed(job);
    if (plan->needed > 0 && !(job_check(job, error) && job_identify(job, error)))
        return false;
    plan->outputs = g_new0(char *, job->destination_count + 1);
    for (int i = 0; i < job->destination_count; i++)
        plan->outputs[i] = g_strdup(job->destinations[i].name);
    return true;
}

static bool replaces_unrecorded_file(struct ledger *ledger, const struct job *job)
{
    for (int i = 0; i < job->destination_count; i++) {
        const struct destination *destination = &job->destinations[i];
        for (int64_t index = 0; index < (destination->traits.sequence ? job->count : 1); index++) {
            g_autofree char *path = output_path(destination->output, job_frame_number(job, index));
            if (!destination_needs_frame(destination, index) || access(path, F_OK) != 0)
                continue;
            g_auto(GStrv) origins = ledger_origins(ledger, path);
            if (!*origins)
                return true;
        }
    }
    return false;
}

static bool is_ours(const struct survey *survey, int row)
{
    return row >= survey->first && row < survey->first + survey->count;
}

static bool check_own_row(struct sweep *sweep, int row, struct error *error)
{
    const struct survey *survey = sweep->survey;
    bool reached = false;
    struct job *job = batch_make_job(survey->batch, row, &reached, error);
    bool good = job && plan_row(survey, job, &survey->rows[row], error);
    if (good) {
        claims_add(sweep->claims, row, job);
        survey->rows[row].leftovers = leftovers_describe(survey->ledger, job);
        if (survey->count < survey->batch->table->row_count &&
            replaces_unrecorded_file(survey->ledger, job))
            sweep->endangers = true;
    }
    if (reached)
        sweep->reached = true;
    job_destroy(job);
    return good;
}

static void check_rows(void *context, size_t begin, size_t end)
{
    struct sweep *sweep = context;
    for (int row = (int)begin; row < (int)end; row++) {
        struct error error;
        if (!(is_ours(sweep->survey, row) ? check_own_row(sweep, row, &error)
                                          : claims_add_names(sweep->claims, row, &error)))
            sweep->survey->rows[row].fault = g_strdup(error.message);
    }
}

// A row that doesn't load is its own shard's to report.
static void find_other_inputs(void *context, size_t begin, size_t end)
{
    struct sweep *sweep = context;
    for (int row = (int)begin; row < (int)end; row++) {
        if (is_ours(sweep->survey, row))
            continue;
        struct error error;
        bool reached;
        struct job *job = batch_make_job(sweep->survey->batch, row, &reached, &error);
        if (job)
            claims_add_inputs(sweep->claims, job);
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
    struct sweep sweep = {survey, .claims = claims_create(batch)};
    int threads = MIN(batch->stage->threads, MOST_THREADS);
    parallel_for(threads, batch->table->row_count, 1, check_rows, &sweep);
    // Only then can it matter what other shards' rows read, which takes loading each one's preset.
    if (sweep.endangers)
        parallel_for(threads, batch->table->row_count, 1, find_other_inputs, &sweep);
    bool passed = report_faults(survey, error) &&
                  (sweep.reached || survey->count == 0 || refuse_unreached(batch, error)) &&
                  claims_check(sweep.claims, error);
    claims_destroy(sweep.claims);
    for (int64_t row = survey->first; row < survey->first + survey->count; row++)
        survey->frames_needed += survey->rows[row].needed;
    return passed;
}

void survey_warn_of_leftovers(const struct survey *survey)
{
    int found = 0;
    for (int64_t row = survey->first; row < survey->first + survey->count; row++)
        if (survey->rows[row].leftovers && found++ < MOST_FAULTS_SHOWN)
            warn("%s", survey->rows[row].leftovers);
    if (found > MOST_FAULTS_SHOWN)
        warn("%d rows in all have frames of another clip among their own", found);
}

struct job *survey_make_job(const struct survey *survey, int row, struct error *error)
{
    // The preset may load otherwise than it did, as when a glob finds more, so it is identified
    // anew.
    bool reached;
    struct job *job = batch_make_job(survey->batch, row, &reached, error);
    bool good = job && job_check(job, error) && job_identify(job, error);
    if (good && survey->resume)
        job_resume(job, survey->ledger, survey->batch->stage->threads);
    if (good && job_load(job, error))
        return job;
    job_destroy(job);
    return NULL;
}
