// For a file that is written only once the work is done.
#pragma once

#include "gles/base/error.h"

// Fails now as writing it would then. Makes its folder, and leaves any older file alone.
// NULL and "-" pass.
bool writable_check(const char *path, struct error *error);
