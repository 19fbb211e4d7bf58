// Puts in order what threads finish out of order. None waits for its turn: whoever brings the next
// parcel delivers it, and any that were left waiting behind it.
#pragma once

#include "gles/base/error.h"

#include <stdint.h>

struct relay;

struct relay_methods {
    bool (*deliver)(void *user, void *parcel, struct error *error); // one call at a time
    void (*destroy)(void *parcel); // once it is delivered, or never will be
};

struct relay *relay_create(struct relay_methods methods, void *user);
void relay_destroy(struct relay *relay);

// Places count from 0. Only the call in which a delivery fails says so, and none follows it.
bool relay_pass(struct relay *relay, int64_t place, void *parcel, struct error *error);
