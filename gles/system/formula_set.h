// The formulas that a layer's particles work out on the device, and the uniforms that they read.
#pragma once

#include "gles/device/program.h"
#include "gles/device/table.h"
#include "gles/scene/clock.h"
#include "gles/system/formula_code.h"

struct formula_set;

// Copies the uses, adds the sounds that are read at each particle's own time to the table, and sets
// the feature. NULL on failure.
struct formula_set *formula_set_create(struct device *device, const struct formula_use *uses,
                                       int count, struct table *table, struct features *features,
                                       struct error *error);
void formula_set_destroy(struct formula_set *set);

void formula_set_bind(const struct formula_set *set);
void formula_set_time(struct formula_set *set, struct shutter part);

// Works out and sends what the particles share at that time. `count` is a morph's, of cells.
void formula_set_send(struct formula_set *set, const struct scene *scene, uint64_t count);
