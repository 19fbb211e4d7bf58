// Keeps outputs off inputs.
#pragma once

#include "gles/base/error.h"

// One spelling for a file, with links followed, whether or not it or its folder exists yet.
// Free it with g_free.
char *path_resolve(const char *path);

// Fails if writing to the path would replace one of the inputs. "-" never does.
bool overwrite_check(const char *path, const char *const *inputs, int count, struct error *error);

// Sets the error for that. Always false.
bool overwrite_refuse(const char *output, const char *input, struct error *error);
