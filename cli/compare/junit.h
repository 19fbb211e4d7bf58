// A summary as JUnit XML: one test case, so that its name is the same in every run.
#pragma once

#include "cli/compare/summary.h"

bool junit_save(const char *path, const struct summary *summary, double seconds,
                struct error *error);
