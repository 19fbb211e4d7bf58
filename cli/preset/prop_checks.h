// What forces, colliders and children on a hit must satisfy.
#pragma once

#include "cli/preset/reader.h"

bool props_check(struct reader *reader, const struct node *node, const struct scene *scene,
                 int layer);
