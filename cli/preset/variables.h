// ${name} in text.
#pragma once

#include "gles/base/error.h"

#include <stddef.h>

// Gives a variable's value, or NULL with the error set. `offset` is where the value will begin in
// the result, so 0 means that it supplies the first character.
typedef const char *variable_lookup(void *user, const char *name, size_t offset,
                                    struct error *error);

// Replaces each ${name}, once, and $$ by a dollar. Any other dollar stays. A name is any text up
// to the brace. Free the result with g_free; NULL on failure, or beyond 1 MiB.
char *variables_substitute(const char *text, variable_lookup *lookup, void *user,
                           struct error *error);
