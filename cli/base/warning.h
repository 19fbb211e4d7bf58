// Tells of what is left out or doubtful, without stopping.
#pragma once

// Prints "Warning: " and one line on standard error, unless the same has been printed before. Any
// thread may call it.
void warn(const char *format, ...) __attribute__((format(printf, 1, 2)));
