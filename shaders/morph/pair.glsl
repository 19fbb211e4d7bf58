// What the passes that write a chunk of a morph share.
#include "morphing.glsl"
#include "values.glsl"

layout(local_size_x = GROUP_SIZE) in;
layout(location = UNIFORM_CHUNK) uniform uvec2 chunk; // the first id, and how many

layout(std430, binding = STORAGE_CELLS) buffer cell_storage
{
    uvec4 cells[];
};

const vec2 MIDDLE = vec2(0.5);

vec2 corner_of(uint number)
{
    return vec2(number & 1u, number >> 1);
}
