// Where a particle is at home: on a picture's grid, or on a model. End 0 is the one that it leaves.
// Part of morphing.glsl.

#if MODELS
#include "normal.glsl"

const uint CELL_MODEL = GRAINS != 0 ? GRAINED_PLANES : TINTED != 0 ? TINTED_PLANES : CELL_PLANES;

uvec4 homes[2]; // struct model_home, which means nothing at a picture's end

// Before any of the functions below.
#define HOMES_START(stride, index)                                                                 \
    homes[0] = cells[(CELL_MODEL + MODEL_FROM) * (stride) + (index)];                              \
    homes[1] = cells[(CELL_MODEL + MODEL_TO) * (stride) + (index)]

bool is_on_model(int end)
{
    return (end == 0 ? morph.from_model : morph.to_model) != 0u;
}

vec3 home_normal(int end)
{
    return is_on_model(end) ? normal_unpacked(homes[end].w) : vec3(0.0);
}
#else
#define HOMES_START(stride, index)
#endif

// `cell` is that end's word of the pair.
float home_size(int end, uint cell)
{
#if MODELS
    if (is_on_model(end))
        return uintBitsToFloat(cell);
#endif
    return end == 0 ? morph.from_grid.z : morph.to_grid.z;
}

// A point of a cell, from its top left at 0 to its bottom right at 1.
vec3 home_point(int end, uint cell, vec2 within)
{
    precise vec4 grid = end == 0 ? morph.from_grid : morph.to_grid;
    precise vec3 point = vec3(grid.x + (float(cell & 0xffffu) + within.x) * grid.z,
                              grid.y - (float(cell >> 16) + within.y) * grid.z, 0.0);
#if MODELS
    if (is_on_model(end)) {
        precise vec2 offset = (within - 0.5) * uintBitsToFloat(cell);
        point = uintBitsToFloat(homes[end].xyz);
        if (GRAINS != 0)
            point += normal_across(home_normal(end), offset);
    }
#endif
    return point;
}
