// Moves an emitter's particles by steps from their births; see shaders/step/. What it keeps between
// frames is only a cache: a chunk that has no room is stepped afresh whenever it is needed.
#pragma once

#include "gles/system/swarm.h"

struct stepper;

// For a swarm whose populations are known, which it changes to read the steps' results.
struct stepper *stepper_create(struct swarm *swarm, struct table *table, struct error *error);
void stepper_destroy(struct stepper *stepper);

// Sets the time. Each chunk is stepped only when it is found.
bool stepper_advance(struct stepper *stepper, struct swarm *swarm, struct shutter frame,
                     struct shutter part, struct error *error);

// Leaves the current program as it was, but not STORAGE_QUEUE or the indirect buffer.
void stepper_find_chunk(struct stepper *stepper, struct swarm *swarm, struct chunk *chunk);
