// Checks every row of a batch before any is rendered, and finds what each still needs.
#pragma once

#include "cli/batch/row_jobs.h"

struct row_plan {
    int64_t frames, needed;
    char **outputs;          // their names; ends with NULL
    char *fault, *leftovers; // messages, or NULL
};

struct survey {
    const struct batch *batch;
    struct ledger *ledger;
    bool resume;

    // The shard's rows. Of the others, only the outputs' names are checked.
    int64_t first, count;
    struct row_plan *rows; // for all of the table's
    int64_t frames_needed;
};

struct survey *survey_create(const struct batch *batch, struct shard shard, bool resume);
void survey_destroy(struct survey *survey);

// Writes nothing, and needs no device. The error lists the first few bad rows.
bool survey_run(struct survey *survey, struct error *error);

void survey_warn_of_leftovers(const struct survey *survey);

// The row's job again, and loaded. Any thread may call it.
struct job *survey_make_job(const struct survey *survey, int row, struct error *error);
