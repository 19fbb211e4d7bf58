// Where a comparison's results go.
#pragma once

#include "cli/base/flag.h"
#include "cli/compare/summary.h"

struct result_options {
    bool json;
    const char *junit, *report, *diff; // or NULL
};

extern const struct flag result_flags[];

// Before the work: refuses a result that would replace an input, and makes the folders.
bool results_prepare(const struct result_options *options, struct source *const sources[2],
                     struct error *error);

// Prints the summary, and writes the files.
bool results_write(const struct result_options *options, const struct summary *summary,
                   double seconds, struct error *error);
