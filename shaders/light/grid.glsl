// Where things lie in a grid, and how its texture is read.
#include "exact.glsl"
#include "light_layout.h"

layout(std140, binding = UNIFORMS_LIGHT) uniform light_uniforms
{
    light_block lights;
};

// From -1 to 1 for any offset, and steepest in the middle, where most of a cloud is.
float focused(float offset)
{
    precise float x = clamp(offset * 1.6666667, -1e6, 1e6), y = x * inverse_root(1.0 + x * x);
    return y;
}

// In cells. Inside the box they are even, and beyond it they grow without end, so that everything
// has a place and no bound follows the particles. `slope` is how much smaller things are there.
vec3 grid_place(grid_block grid, vec3 position, precise out vec3 slope)
{
    precise vec3 inside = vec3(inner(grid.rows[0].xyz, position) + grid.rows[0].w,
                               inner(grid.rows[1].xyz, position) + grid.rows[1].w,
                               inner(grid.rows[2].xyz, position) + grid.rows[2].w);
    precise vec3 beyond = 1.0 + clamp(abs(inside) - 1.0, 0.0, 1e6) * 5.6666667;
    precise vec3 left = vec3(reciprocal(beyond.x), reciprocal(beyond.y), reciprocal(beyond.z));
    slope = left * left;
    precise vec3 place = clamp(inside, -1.0, 1.0) * (BOX_SHARE + (1.0 - BOX_SHARE) * (1.0 - left));
    place.z = grid.is_focused != 0u ? focused(inside.z) : place.z;
    place = (0.5 + 0.5 * place) * grid.size;
    return place;
}

float camera_slice(float depth)
{
    precise float offset = (depth - lights.middle) * lights.inverse_reach;
    precise float slice = (0.5 + 0.5 * focused(offset)) * lights.camera.size.z;
    return slice;
}

// The columns have a border of one.
vec2 camera_column(vec2 pixel)
{
    precise vec2 column = pixel * lights.camera.fineness + 1.0;
    return column;
}

// A light's grid holds the root of this plus the depth. That is nearly straight across the edge of
// a dense shadow, where the depth itself would show each cell.
const float ROOT_OFFSET = 0.0625;

// A texel holds its own cell and the next in the column, each as a float of 16 bits with no sign.
const uint LEAST_BITS = 103u << 23;

uint grid_half(float level)
{
    return min((max(floatBitsToUint(level), LEAST_BITS) - LEAST_BITS + 2048u) >> 12, 65535u);
}

float grid_texel(highp usampler2DArray cells, ivec3 texel, float share)
{
    uint word = texelFetch(cells, texel, 0).x;
    precise vec2 pair = uintBitsToFloat((uvec2(word & 65535u, word >> 16) << 12) + LEAST_BITS);
    return lerp(pair.x, pair.y, share);
}

float grid_read(highp usampler2DArray cells, vec3 size, vec3 place)
{
    precise vec3 at = clamp(place - 0.5, vec3(0.0), size - 1.0);
    precise vec3 corner = min(floor(at), size - 2.0), share = at - corner;
    ivec3 texel = ivec3(corner);
    return lerp(lerp(grid_texel(cells, texel, share.z),
                     grid_texel(cells, texel + ivec3(1, 0, 0), share.z), share.x),
                lerp(grid_texel(cells, texel + ivec3(0, 1, 0), share.z),
                     grid_texel(cells, texel + ivec3(1, 1, 0), share.z), share.x),
                share.y);
}
