// An error as the page shows it.
#pragma once

#include "cli/preset/preset.h"

#include <cJSON.h>

// Its `message`. If that begins with a place in the source, which may be NULL, also the `line` and
// `column`, and the `lines` around it from the number `first`.
cJSON *mistake_describe(const struct error *error, const struct preset_source *source);
