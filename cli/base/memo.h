// The latest results of costly work, each under a key that names all that went into it.
#pragma once

#include <glib.h>

// Any thread may use it.
struct memo;

// Past either limit, the longest unused results go.
struct memo *memo_create(unsigned most_results, size_t most_bytes);
void memo_destroy(struct memo *memo);

// Copies the bytes.
void memo_keep(struct memo *memo, const char *key, const void *bytes, size_t size);

// A copy from malloc, or NULL. `size` may be NULL.
void *memo_recall(struct memo *memo, const char *key, size_t *size);
