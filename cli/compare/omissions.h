// What a comparison could not look at, so that a pass never seems to cover it.
#pragma once

#include <stdint.h>

enum { OMISSIONS_MAX_NAMED = 8 };

// Zeroed, it is empty.
struct omissions {
    char *named[OMISSIONS_MAX_NAMED]; // the first few
    int64_t count;
};

void omissions_add(struct omissions *omissions, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void omissions_clear(struct omissions *omissions);
