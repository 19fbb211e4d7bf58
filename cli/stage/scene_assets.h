// Serves a scene's pictures and transitions to the renderer.
#pragma once

#include "cli/media/picture.h"

// The cache and the scene must outlive the result.
struct assets *assets_create(struct picture_cache *cache, const struct scene *scene);
void assets_destroy(struct assets *assets);

// Call before writing anything; it needs no device. Pictures that frames `first` to `last` can show
// are checked in full, and stay in the cache for the renderer if they are few. Other slides need
// only be readable files, so that a seek costs the same in a slideshow of any length.
bool assets_check(struct picture_cache *cache, const struct scene *scene, int64_t first,
                  int64_t last, struct error *error);
