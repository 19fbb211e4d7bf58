// Lives that are a formula, that never end, or that are too long to step.
#pragma once

#include "cli/preset/reader.h"

// Once an emitter's keys are read.
bool life_finish(struct reader *reader, const struct node *node, const struct scene *scene,
                 struct emitter *emitter);

// Once the clip's length is known. The life then ends with the clip.
bool forever_settle(struct reader *reader, const struct node *node, struct scene *scene, int layer);

// Once the lives of a layer's ancestors are settled.
bool ancestors_check(struct reader *reader, const struct node *node, const struct scene *scene,
                     int layer);
