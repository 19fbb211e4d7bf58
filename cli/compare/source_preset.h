// What the presets in a comparison share: the flags that shape them, and one device.
#pragma once

#include "cli/stage/device_choice.h"
#include "cli/stage/drawing_options.h"
#include "cli/stage/overrides.h"

struct preset_setup {
    struct overrides overrides;
    struct drawing_options drawing;
    struct device_options device_options;

    // Made when first needed, so that bad input is refused before any device opens.
    struct picture_cache *cache;
    struct chosen_device chosen;
};

// Call after destroying the sources that use it.
void preset_setup_close(struct preset_setup *setup);
