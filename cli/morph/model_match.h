// Transitions in which one slide or both are a model.
#pragma once

#include "cli/morph/cells.h"

// Of the slide and the one after it.
bool slides_have_model(const struct slide *slides);

// The cells of a slide that is a picture have been cut; the others' are empty.
bool match_models(struct picture_cache *cache, const struct scene *scene, const struct morph *morph,
                  const struct slide slides[2], const struct cells cells[2],
                  struct transition *transition, struct error *error);
