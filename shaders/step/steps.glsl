// The stepper's uniforms.
#include "step_layout.h"

layout(std140, binding = UNIFORMS_STEPS) uniform step_uniforms
{
    step_block steps;
};
