// What a morph tells its children.
#pragma once

#include "gles/system/departures.h"
#include "gles/system/swarm.h"

// A cell at one end of its flight.
struct cell_turn {
    float x, y, z;
    uint8_t color[4];
    float time; // seconds into the transition
    struct departure departure;
};

// Every cell of a transition, as it leaves or as it lands; from malloc, or NULL. It may load that
// transition in place of the morph's present one, and leaves the morph's uniforms bound. A
// video's colours are right only as far as the departures then know.
struct cell_turn *morph_turns(struct swarm *swarm, int transition, bool landing,
                              struct departures *departures, size_t *count, struct error *error);
