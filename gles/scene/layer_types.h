// Every type of layer. A name here stands for the struct of that name, which struct layer holds,
// name_kind in cli/preset, name_system in gles/system, and if it has particles the shader
// name.glsl. Presets call it NAME_WORD.
#pragma once

#include "gles/scene/cloud_layer.h"
#include "gles/scene/emitter_layer.h"
#include "gles/scene/morph_layer.h"
#include "gles/scene/overlay_layer.h"

// Stored digests rest on the order.
#define LAYER_TYPES(X) X(EMITTER, emitter) X(MORPH, morph) X(OVERLAY, overlay) X(CLOUD, cloud)

#define ENUMERATOR(NAME, name) LAYER_##NAME,
enum layer_type { LAYER_TYPES(ENUMERATOR) LAYER_TYPE_COUNT };
#undef ENUMERATOR
