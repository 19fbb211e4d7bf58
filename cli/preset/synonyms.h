// The names that other particle tools have for keys.
#pragma once

#include "cli/preset/keys.h"

// Ends the error's message with the section's key for such a name. False if it has none.
bool synonym_suggest(struct error *error, const struct section *section, const char *name);
