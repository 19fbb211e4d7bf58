// The tags that music players append to a file, whether or not its format has room for them.
#pragma once

#include <stdint.h>

// Where they begin in a file of this size: its end, if there are none.
int64_t end_tags_find(int file, int64_t size);
