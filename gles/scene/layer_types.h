// Every type of layer. A name here stands for the struct of that name, which struct layer holds,
// NAME_kind in cli/preset, NAME_system in gles/system, and the shader NAME.glsl.
#pragma once

#include "gles/scene/emitter_layer.h"
#include "gles/scene/morph_layer.h"

// Stored digests rest on the order.
#define LAYER_TYPES(X) X(EMITTER, emitter) X(MORPH, morph)

#define ENUMERATOR(NAME, name) LAYER_##NAME,
enum layer_type { LAYER_TYPES(ENUMERATOR) LAYER_TYPE_COUNT };
#undef ENUMERATOR
