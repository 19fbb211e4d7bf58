// From two neighbouring slides to the particles that go between them.
#pragma once

#include "cli/media/picture.h"

// From slide `index` to the next, on the cache's threads. The caller frees the pairs.
bool transition_load(struct picture_cache *cache, const struct scene *scene,
                     const struct morph *morph, int index, struct transition *transition,
                     struct error *error);
