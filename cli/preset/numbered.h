// Files with a number in their names, one for each frame.
#pragma once

#include "cli/preset/reader.h"

// Lists the files that a path such as sim/%04d.ply stands for, from the least number that there is.
// A gap is an error, which calls them by the noun. A path without a number gives no list. Either
// way, they join the preset's inputs.
bool numbered_read(struct reader *reader, const struct node *node, const char *path,
                   const char *noun, const char ***files, int *count);
