// Makes a level of the bloom from the one before it.
#include "pyramid.glsl"

layout(local_size_x = 32, local_size_y = 4) in;
layout(location = UNIFORM_FINE) uniform uvec3 fine;
layout(location = UNIFORM_COARSE) uniform uvec3 coarse;

void main()
{
    uvec2 texel = gl_GlobalInvocationID.xy;
    LEAVE_IF(any(greaterThanEqual(texel, coarse.xy)));
    precise vec4 sum = vec4(0.0);
    for (int y = -1; y < 3; y++) {
        for (int x = -1; x < 3; x++) {
            int weight = (x == 0 || x == 1 ? 3 : 1) * (y == 0 || y == 1 ? 3 : 1);
            sum += level_texel(fine, 2 * ivec2(texel) + ivec2(x, y)) * float(weight);
        }
    }
    sum *= 0.015625;
    if (!is_spare)
        glow[coarse.z + texel.y * coarse.x + texel.x] = sum;
}
