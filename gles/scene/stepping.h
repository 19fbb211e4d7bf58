// What stepping a layer and its ancestors takes, for those that check a preset and for the stepper.
#pragma once

#include "gles/scene/scene.h"

#define STEPS_A_SECOND 60.0
#define STEPPING_SPARE 8.0 // steps about a birth and a shutter's ends

// llvmpipe ends an invocation's loops after 65,535 turns in all. The steps that are kept may take
// this many, and so may those within the shutter.
#define STEPPING_BUDGET 30000.0

enum { ATTRACTOR_TEXELS = 2, COLLIDER_TEXELS = 3, PROPS_MAX_TEXELS = 1 << 21 };

// The most turns of loops that one step can take, or 0 if no step is taken.
double stepping_cost(const struct scene *scene, int layer);

double stepping_shutter_steps(const struct scene *scene);

// A loop has a whole number of steps.
double stepping_loop_steps(const struct scene *scene);

// Its colliders, and with them its floor.
int props_solid_count(const struct emitter *emitter);

// How many texels hold its attractors and colliders at one step. It is 0 or a power of two.
int props_texels(const struct emitter *emitter);

// For how many steps at once a frame of a layer needs them, of itself or of an ancestor. It is 1 if
// they stand still.
double props_kept_steps(const struct scene *scene, int layer, int ancestor);

// Whether a child's time of birth is known only by stepping an ancestor.
bool emitter_is_untimed(const struct scene *scene, const struct emitter *emitter);
