// Frames put by on disk, deflated, for a second pass over them.
#pragma once

#include "cli/base/staged.h"

#include <glib.h>
#include <stdint.h>

struct spool;

// For frames of `size` bytes, in a temporary beside the path.
struct spool *spool_create(const char *path, size_t size, struct error *error);
void spool_destroy(struct spool *spool);

// From any thread. NULL if there is no memory.
GBytes *spool_pack(const struct spool *spool, const uint8_t *frame);

// Adds a packed frame, or with NULL the last one again.
bool spool_put(struct spool *spool, GBytes *packed, struct error *error);

// Call once, after the last put. Any thread may then call the other two.
bool spool_close(struct spool *spool, struct error *error);
bool spool_repeats(const struct spool *spool, int64_t index);
bool spool_get(const struct spool *spool, int64_t index, uint8_t *frame, struct error *error);
