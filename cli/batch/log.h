// A line of JSON for each row of a batch. Lines are appended, so runs and shards can share a log.
#pragma once

#include "cli/batch/survey.h"

enum row_result { ROW_DONE, ROW_SKIPPED, ROW_FAILED, ROW_RESULT_COUNT };

// Gives a descriptor for close, or -1. "-" is standard output.
int log_open(const char *path, struct error *error);

// `failure` is NULL unless the row failed.
bool log_row(int log, const struct survey *survey, int row, enum row_result result, double seconds,
             const struct error *failure, struct error *error);
