// The changes made to a preset's tree before it is read.
#pragma once

#include "cli/preset/node.h"
#include "cli/preset/preset.h"

#include <glib.h>

// Applies one KEY=VALUE from --set. The value null removes the key.
bool edit_set(struct arena *arena, struct node *root, const char *setting, struct error *error);

// Replaces the variables in every value, and adds the names that it meets to `used`, once each.
bool edit_variables(struct arena *arena, struct node *root, const struct preset_options *options,
                    GPtrArray *used, struct error *error);
