// Tells one state of a file or folder from another, without reading it.
#pragma once

#include <stdint.h>

// Changes when it is written or replaced, and for a folder when a name comes or goes. 0 if nothing
// is there.
uint64_t file_stamp(const char *path);
