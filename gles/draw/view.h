// How the camera sees a layer: the parts of its uniforms that say where things are.
#pragma once

#include "gles/scene/clock.h"
#include "shaders/layout.h"

void view_fill(layer_block *block, const struct scene *scene, const struct layer *layer,
               struct shutter shutter);

// The layer's transform alone, in place of the closing view.
void view_fill_world(layer_block *block, const struct scene *scene, const struct layer *layer,
                     int64_t time);

// Where one of a solid layer's samples lies in the pixel and in the lens.
void view_fill_sample(layer_block *block, int sample, int samples);
