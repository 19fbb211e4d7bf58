// Assets that have each morph's next transition ready before the renderer asks for it.
#pragma once

#include "cli/media/picture.h"

struct preload;

// Loads the transitions that frame `first` shows. Later ones, as far as frame `last`, are loaded in
// the background, one ahead of the renderer. The cache and the scene must outlive the result.
struct preload *preload_create(struct picture_cache *cache, const struct scene *scene,
                               int64_t first, int64_t last, struct error *error);
void preload_destroy(struct preload *preload);

struct assets preload_assets(struct preload *preload);
