// Serves a scene's pictures and transitions to the renderer.
#pragma once

#include "cli/media/picture.h"

// The cache and the scene must outlive the result.
struct assets *assets_create(struct picture_cache *cache, const struct scene *scene);
void assets_destroy(struct assets *assets);

// Loads the transitions that frame `first` shows. Later ones, as far as frame `last`, are then
// loaded in the background, one ahead of the renderer. Without this, each is loaded when asked for.
bool assets_preload(struct assets *assets, int64_t first, int64_t last, struct error *error);
