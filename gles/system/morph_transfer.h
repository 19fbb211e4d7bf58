// The host reads and rewrites a morph's cells by way of a copy. A driver may move a buffer that the
// host touches into the host's memory for good, and every later pass would then cross the bus.
#pragma once

#include "gles/system/grains.h"

// A chunk's planes from the first up to the end; from malloc, or NULL.
void *morph_read_planes(const struct cell_chunk *cells, uint first, uint end, struct device *device,
                        struct error *error);
bool morph_write_plane(const struct cell_chunk *cells, uint plane, const void *data,
                       struct device *device, struct error *error);
