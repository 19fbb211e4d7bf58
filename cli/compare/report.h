// A summary as one self-contained HTML page.
#pragma once

#include "cli/compare/summary.h"

bool report_save(const char *path, const struct summary *summary, struct error *error);
