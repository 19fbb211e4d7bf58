// Spreads a loop over threads.
#pragma once

#include "gles/base/error.h"

#include <stddef.h>

// Calls `work` on consecutive ranges [begin, end) of `grain` items that together cover `count`,
// from up to `threads` threads, and returns when all are done. The ranges are the same for any
// number of threads.
void parallel_for(int threads, size_t count, size_t grain,
                  void (*work)(void *context, size_t begin, size_t end), void *context);

// Calls `work` on each item, until one fails. The error is the earliest item's, whatever the
// threads did.
bool parallel_try(int threads, size_t count,
                  bool (*work)(void *context, size_t index, struct error *error), void *context,
                  struct error *error);
