// Keeps the paths that a stranger's text has a part in inside some folders.
#pragma once

#include <stdbool.h>

// Whether the path, with its links followed, lies in or below one of the folders, which end with
// NULL. It needn't exist.
bool fence_admits(const char *const *folders, const char *path);
