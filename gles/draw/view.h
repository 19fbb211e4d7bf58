// How the camera sees a layer: the parts of its uniforms that say where things are.
#pragma once

#include "gles/scene/eye.h"
#include "gles/system/swarm.h"

struct placement view_placement(const struct scene *scene, const struct layer *layer, int64_t time);

// The rows that take a point from a layer's space to a viewer's.
void view_fill_rows(vec4 rows[3], struct placement viewer, struct placement layer);

void view_fill(struct swarm *swarm, struct shutter shutter);

// The layer's transform alone, in place of the closing view.
void view_fill_world(struct swarm *swarm, int64_t time);

// Where one of a solid layer's samples lies in the pixel and in the lens.
void view_fill_sample(layer_block *block, int sample, int samples);
