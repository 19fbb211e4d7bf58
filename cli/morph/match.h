// The ways to pair the cells of two slides. Each fills in the transition's count and pairs, and is
// false only when memory runs out. The result doesn't depend on the number of threads.
#pragma once

#include "cli/morph/cells.h"

// By their place in the picture. A slide that is none has the other's grid, and no pixels.
bool match_grid(const struct cells *from, const struct cells *to, int threads,
                struct transition *transition);

// So as to minimise squared distance plus `color_weight` times squared OKLab difference.
bool match_transport(const struct cells *from, const struct cells *to, double color_weight,
                     int threads, struct transition *transition);
