// Numbers in long tables of text.
#pragma once

#include <stdbool.h>

// Reads all of the text as the nearest double, or as nan or inf. A comma may stand for the point.
bool decimal_read(const char *start, const char *end, double *number);
