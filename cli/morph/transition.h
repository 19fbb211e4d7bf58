// From two neighbouring slides to the particles that go between them.
#pragma once

#include "cli/morph/cells.h"

// From slide `index` to the next, on the cache's threads. The caller frees the pairs.
bool transition_load(struct picture_cache *cache, const struct scene *scene,
                     const struct morph *morph, int index, struct transition *transition,
                     struct error *error);

// As `struct assets` describes for load_hold.
bool transition_hold(const struct cutter *cutter, double held, struct transition *transition,
                     struct error *error);
