// Keeps the points of a file, so that a preview needn't read them at each save.
#pragma once

#include "cli/base/memo.h"
#include "cli/media/point_file.h"

// As point_file_read, but from the memo while the file is unchanged. The memo may be NULL.
bool point_memo_read(struct memo *memo, const char *path, int threads, struct point_set *set,
                     struct error *error);
