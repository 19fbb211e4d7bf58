// Lives that are a formula, or that never end.
#pragma once

#include "cli/preset/reader.h"

// Once an emitter's keys are read.
bool life_finish(struct reader *reader, const struct node *node, const struct scene *scene,
                 struct emitter *emitter);

// Once the clip's length is known, which is then the life that curves and `progress` go by.
bool forever_settle(struct reader *reader, const struct node *node, struct scene *scene, int layer);
