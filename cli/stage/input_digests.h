// What a preset's frames are made from, as a .sums header records it.
#pragma once

#include "cli/media/picture.h"
#include "cli/output/sums.h"
#include "cli/preset/preset.h"

// A digest for each of the preset's pictures, which it decodes, and then for a track that it
// listens to. The names are borrowed from the preset. Free the array with g_free; it is NULL only
// on failure.
struct sums_input *input_digests_compute(struct picture_cache *cache, const struct preset *preset,
                                         int threads, struct error *error);
int input_digests_count(const struct preset *preset);
