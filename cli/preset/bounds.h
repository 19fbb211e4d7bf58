// Bounds on whatever a preset can make grow, beside those of the scene itself.
#pragma once

enum {
    PRESET_MAX_DEPTH = 32,
    PRESET_MAX_VALUES = 100000,    // with aliases expanded
    PRESET_MAX_TEXT = 8 << 20,     // bytes, with aliases and variables expanded
    PRESET_MAX_SLIDES = 10000,     // in all morphs together
    PRESET_MAX_LISTED = 100000,    // folder entries that all globs together look at
    PRESET_MAX_NAME = 64,          // bytes in a layer's name
    PRESET_MAX_FORMULAS = 2 << 20, // bytes, with lets and functions written out
    FORMULA_MAX_BYTES = 4096,
    FORMULA_MAX_DEPTH = 64, // brackets, calls, operators and lets within one another
    FORMULA_MAX_LETS = 256, // in the scene, and in each layer
    PRESET_MAX_FPS = 1000,
    PRESET_MAX_FPS_TERM = 1000000 // above and below the line of the rate's fraction
};
