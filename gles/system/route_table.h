// Lists the lines that an emitter is born on or follows, for shaders/emitter/route.glsl.
#pragma once

#include "gles/system/swarm.h"

// For one level of the swarm's lineage. It does nothing for an emitter that has no route.
bool table_add_routes(struct table *table, struct swarm *swarm, int level, struct error *error);
