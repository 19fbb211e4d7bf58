// Serves a scene's pictures and transitions to the renderer.
#pragma once

#include "cli/stage/stage.h"

// The stage and the preset must outlive the result.
struct assets *assets_create(const struct stage *stage, const struct preset *preset);
void assets_destroy(struct assets *assets);

// Loads the transitions that frame `first` shows. Later ones, as far as frame `last`, are then
// loaded in the background, one ahead of the renderer. Without this, each is loaded when asked for.
bool assets_preload(struct assets *assets, int64_t first, int64_t last, struct error *error);

// A file that may have been served other than as it was first seen, or NULL. Any thread may ask.
const char *assets_changed_file(const struct assets *assets);
