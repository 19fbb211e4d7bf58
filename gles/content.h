// Tells when two frames must be the same, as in a morph's hold, so that the second costs nothing.
#pragma once

#include "gles/system/swarm.h"

// A hash of all that decides a frame's pixels and changes with time.
uint64_t content_of(const struct scene *scene, const struct swarm *swarms, struct shutter shutter);
