// An emitter that is born on a video keeps samples of every shot that a particle still showing may
// have been born on; see shaders/emitter/birth_footage.glsl.
#pragma once

#include "gles/scene/reel.h"
#include "gles/system/swarm.h"

struct birth_reel;

// Leaves it NULL unless the root of the swarm's lineage is born on a picture that moves.
bool birth_reel_create(struct birth_reel **births, const struct swarm *swarm, struct error *error);
void birth_reel_destroy(struct birth_reel *births);

// For the time that the schedule is filled for. Binds the texture.
bool birth_reel_advance(struct birth_reel *births, struct swarm *swarm, int64_t time,
                        struct error *error);
