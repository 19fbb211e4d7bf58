// A picture's lines, laid out as its pixels are for a birth.
#pragma once

#include "cli/media/picture.h"

// The caller frees the pieces. It fails for a picture that has no lines.
bool tracer_load(struct picture_cache *cache, const struct route *route, struct tracing *tracing,
                 struct error *error);

// Loads every route in the scene, and keeps none.
bool tracer_check(struct picture_cache *cache, const struct scene *scene, struct error *error);
