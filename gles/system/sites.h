// The places and times at which a morph's children are born, kept in their layer's table for
// shaders/emitter/site.glsl. Each generation of ids holds one shower.
#pragma once

#include "gles/system/swarm.h"

struct sites;

// Makes room in the table. NULL if memory ran out.
struct sites *sites_create(struct swarm *swarm, uint generations, struct table *table);
void sites_destroy(struct sites *sites);

// Loads the showers that show at a time on the scene's clock.
bool sites_advance(struct sites *sites, struct swarm *swarm, int64_t time, struct error *error);

bool sites_are_showing(const struct sites *sites, const struct swarm *swarm, int64_t time);
