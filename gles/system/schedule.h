// When an emitter's slots are born; see shaders/emitter/schedule.glsl.
#pragma once

#include "gles/system/values.h"
#include "shaders/emitter/emitter_layout.h"

// For a time on the scene's clock.
void schedule_fill(schedule_block *block, const struct scene *scene, const struct lineage *lineage,
                   uint generations, int64_t time);

// To the nearest.
int64_t ticks_from_flicks(int64_t flicks, double tick_rate);
