// A stepped source's attractors and colliders, as shaders/step/props.glsl reads them. Where they
// are at each step is worked out once, here, and kept in a ring of the swarm's table.
#pragma once

#include "gles/system/swarm.h"
#include "shaders/step/step_layout.h"

struct prop_table {
    int level;
    double steps;                           // that a frame needs
    uint first_row, row_count;              // of the ring; none if they stand still
    int64_t *held;                          // for each row, the first step that it holds
    double picture_sizes[MAX_COLLIDERS][2]; // in pixels
};

// The table starts zeroed, and is released whether or not this succeeds.
bool prop_table_prepare(struct prop_table *props, const struct swarm *swarm, int level,
                        step_source_block *source, struct table *table, struct error *error);
void prop_table_release(struct prop_table *props);

// Fills in the steps that lead up to a time.
void prop_table_advance(struct prop_table *props, const struct swarm *swarm, int64_t time);
