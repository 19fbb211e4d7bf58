// A preset and a table, and the job that each row makes of them.
#pragma once

#include "cli/base/csv_table.h"
#include "cli/job/job.h"

struct batch_options {
    struct job_options job;
    const char *rows_path, *log_path;
};

struct batch {
    const struct batch_options *options;
    struct stage *stage;
    struct preset_source *source;
    struct csv_table *table;
    char *folder;        // the table's
    char **preset_names; // each ${name} in the preset or a --set; ends with NULL
};

// Borrows the options.
struct batch *batch_create(const char *preset, const struct batch_options *options,
                           struct error *error);
void batch_destroy(struct batch *batch);

// Any thread may call it. `reached` says whether a column had a part in the preset. Errors don't
// name the row.
struct job *batch_make_job(const struct batch *batch, int row, bool *reached, struct error *error);

// Gives each of a row's outputs, in order, without loading its preset or looking at any file.
typedef void output_visitor(void *user, int row, int order, const char *name,
                            const struct pattern *files);
bool batch_name_outputs(const struct batch *batch, int row, output_visitor *visit, void *user,
                        struct error *error);

// Points out a variable that keeps its default although a column has nearly its name.
void batch_warn_of_slips(const struct batch *batch);

// Puts the row's place before the message. Always false.
bool batch_blame(const struct batch *batch, int row, struct error *error);

// The columns' names, quoted, for a message. Free it with g_free.
char *batch_list_columns(const struct batch *batch);
