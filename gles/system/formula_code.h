// Writes a layer's formulas as GLSL. Whatever is the same for all its particles, constants
// included, is left to uniforms, so the text depends only on the formulas' shapes.
#pragma once

#include "gles/scene/formula/formula.h"

// A formula as one of a source's values.
struct formula_use {
    const struct formula *formula;
    int level, which;
    double scale; // from the key's units to the shader's
    int layer;
    bool own_time;  // each particle reads it at a time of its own
    bool both_ends; // it is also read where the shutter opens

    // Filled in by formula_plan. A place is among the uniforms' floats.
    int *places; // for each term, or -1
    int scale_place;
    int open_shift; // from a place to its twin for where the shutter opens
};

// Whether a term is worked out once for all particles.
bool formula_shares(const struct formula_use *use, int term);

// Whether a sound that isn't shared is read from a row in the uniforms, and not from the table.
bool formula_reads_row(const struct formula_use *use, int term);

// Gives places from `first` on, and returns the next. `places` must have room.
int formula_plan(struct formula_use *use, int first);

// What stands for shaders/formula/generated.glsl. The caller frees it; NULL if memory ran out.
char *formula_code(const struct formula_use *uses, int count, int number_count);
