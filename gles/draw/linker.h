// Draws an emitter's links. The device works out its particles once, the host finds the pairs and
// puts their lines on the frame, and the device fills those in.
#pragma once

#include "gles/system/swarm.h"

// Into the sums that are bound, for a swarm whose uniforms have been sent for this part of the
// shutter. `drawing` is the features that its particles were drawn with.
bool linker_draw(struct swarm *swarm, const struct features *drawing, struct band band,
                 struct shutter part, struct error *error);
