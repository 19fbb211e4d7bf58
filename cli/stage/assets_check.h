// Finds the faults in a preset's pictures before anything is written. It needs no device.
#pragma once

#include "cli/media/picture.h"
#include "cli/preset/preset.h"

// Pictures that frames `first` to `last` can show are checked in full, and stay in the cache for
// the renderer if they are few. Other slides need only be readable files, so that a seek costs the
// same in a slideshow of any length.
bool assets_check(struct picture_cache *cache, const struct preset *preset, int64_t first,
                  int64_t last, struct error *error);
