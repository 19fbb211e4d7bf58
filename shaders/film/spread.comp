// Adds the wider glows to a level of the bloom.
#include "pyramid.glsl"

layout(local_size_x = 32, local_size_y = 4) in;
layout(location = UNIFORM_FINE) uniform uvec3 fine;
layout(location = UNIFORM_COARSE) uniform uvec3 coarse;
layout(location = UNIFORM_WEIGHTS) uniform vec2 weights;

void main()
{
    uvec2 texel = gl_GlobalInvocationID.xy;
    LEAVE_IF(any(greaterThanEqual(texel, fine.xy)));
    uint index = fine.z + texel.y * fine.x + texel.x;
    precise vec4 sum = fetch_floats(bloom_window, glow, index) * weights.x +
                       level_enlarged(coarse, texel, 1u) * weights.y;
    if (!is_spare)
        glow[index] = sum;
}
