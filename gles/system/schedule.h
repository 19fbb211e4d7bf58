// When an emitter's slots are born; see shaders/emitter/schedule.glsl.
#pragma once

#include "gles/system/swarm.h"
#include "shaders/emitter/emitter_layout.h"

// For a time on the scene's clock.
void schedule_fill(schedule_block *block, const struct scene *scene, const struct lineage *lineage,
                   uint generations, int64_t time);

// To the nearest.
int64_t ticks_from_flicks(int64_t flicks, double tick_rate);

// Adds the root's bursts to the table, and returns where they are.
uint schedule_add_bursts(struct table *table, const struct scene *scene,
                         const struct lineage *lineage);

// After schedule_fill, for a root with bursts: finds those of which the swarm may show something.
void schedule_fill_bursts(schedule_block *block, struct swarm *swarm, uint table_place,
                          int64_t time);
