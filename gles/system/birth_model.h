// Lists a model's points, for particles to be born on.
#pragma once

#include "gles/system/swarm.h"

// For a level of the swarm's lineage whose birth is a model.
bool birth_model_add(struct swarm *swarm, int level, struct table *table, struct error *error);
