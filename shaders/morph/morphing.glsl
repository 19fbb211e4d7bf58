// A morph's own uniforms.
#include "morph_layout.h"

layout(std140, binding = UNIFORMS_SYSTEM) uniform morph_uniforms
{
    morph_block morph;
};
