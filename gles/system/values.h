// The values that a layer's particles draw from, and those of an emitter's ancestors.
#pragma once

#include "gles/system/formula_set.h"

// A layer and its ancestors, the root first.
struct lineage {
    const struct layer *layers[EMITTER_MAX_DEPTH];
    int depth;
    double tick_rate; // ticks in a second
};

struct lineage lineage_of(const struct scene *scene, int layer);

// Fills in all that never changes, and the features that it needs.
void sources_prepare(layer_block *block, struct features *features, struct table *table,
                     const struct scene *scene, const struct lineage *lineage);

// Lists the formulas that the device works out, and returns how many.
enum { SOURCES_MAX_FORMULAS = EMITTER_MAX_DEPTH * VALUE_COUNT };
int sources_list_formulas(struct formula_use uses[SOURCES_MAX_FORMULAS], const struct scene *scene,
                          const struct lineage *lineage);

// Fills in the rest, for a part of a frame's shutter.
void sources_update(layer_block *block, const struct scene *scene, const struct lineage *lineage,
                    struct shutter part);
