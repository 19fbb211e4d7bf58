// YAML reads most JSON, but not all.
#pragma once

#include "cli/preset/preset.h"

#include <glib.h>

// Whether the text is a map that holds nothing but JSON's tokens.
bool json_is_plain(const struct preset_source *source);

// The text with whatever is JSON and not YAML written as YAML has it, on the same lines.
GString *json_as_yaml(const struct preset_source *source);
