// A quick check on a file's bytes: it notices accidents, not forgeries.
#pragma once

#include <stdbool.h>

enum { FINGERPRINT_SIZE = 40 };

// The size and the CRC-64, as one word. False, with errno set, unless it is a readable plain file.
bool fingerprint_file(const char *path, char fingerprint[FINGERPRINT_SIZE]);
