// A summary as JSON, for --json and inside the report.
#pragma once

#include "cli/compare/summary.h"

#include <cJSON.h>

cJSON *json_of_summary(const struct summary *summary);
cJSON *json_of_result(const struct frame_result *result);

// Adds a name from the user, made valid; or null.
void json_add_name(cJSON *object, const char *key, const char *name);
