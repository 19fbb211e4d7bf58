// Keeps the lines that were found in a drawing, so that a preview needn't find them at each save.
#pragma once

#include "cli/base/memo.h"
#include "cli/media/contours.h"

// Names all that a search starts from: a drawing's contours, its image, and how it is searched.
// Free it with g_free.
char *contours_memo_key(const GArray *contours, const struct image *image, const char *method);

void contours_memo_keep(struct memo *memo, const char *key, const GArray *lines);

// A copy, or NULL.
GArray *contours_memo_recall(struct memo *memo, const char *key);
