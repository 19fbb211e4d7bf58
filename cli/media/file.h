// Opens input files. Errors begin with the path.
#pragma once

#include "gles/base/error.h"

#include <glib.h>

// A descriptor for reading, or -1. Only a regular file with something in it is accepted.
int file_open(const char *path, struct error *error);

// The same file's bytes, mapped so that only those looked at are read.
GBytes *file_map(const char *path, struct error *error);
