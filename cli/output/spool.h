// Frames put by on disk, deflated, for a second pass over them.
#pragma once

#include "cli/base/staged.h"

#include <stdint.h>

struct spool;

// For frames of `size` bytes, in a temporary beside the path.
struct spool *spool_create(const char *path, size_t size, struct error *error);
void spool_destroy(struct spool *spool);

bool spool_put(struct spool *spool, const uint8_t *frame, struct error *error);

// Call once, between the last put and the first get.
bool spool_rewind(struct spool *spool, struct error *error);
bool spool_get(struct spool *spool, uint8_t *frame, struct error *error);
