// A summary as JSON, for --json and inside the report.
#pragma once

#include "cli/compare/summary.h"

#include <cJSON.h>

cJSON *json_of_summary(const struct summary *summary);
cJSON *json_of_result(const struct frame_result *result);

// A name from the user, made valid; or null.
cJSON *json_of_name(const char *name);
