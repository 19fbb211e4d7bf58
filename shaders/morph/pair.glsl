// What the passes that write a chunk of a morph share.
#include "morphing.glsl"
#include "values.glsl"

layout(local_size_x = GROUP_SIZE) in;
layout(location = UNIFORM_CHUNK) uniform uvec2 chunk; // the first id, and how many

layout(std430, binding = STORAGE_CELLS) buffer cell_storage
{
    uvec4 cells[];
};

uint cell_key(uint index)
{
    return hash(hash(chunk.x + index) ^ layer.sources[0].seed);
}

vec3 cell_center(vec4 grid, uint cell)
{
    precise vec3 center = vec3(grid.x + (float(cell & 0xffffu) + 0.5) * grid.z,
                               grid.y - (float(cell >> 16) + 0.5) * grid.z, 0.0);
    return center;
}
