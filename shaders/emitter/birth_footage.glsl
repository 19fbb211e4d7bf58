// Births on a video, from samples of the shot that was showing at each. Part of schedule.glsl.
#include "footage_layout.h"

layout(binding = TEXTURE_FOOTAGE) uniform highp usampler2D births_texture;

uvec4 births_texel(uint index)
{
    return texelFetch(births_texture, ivec2(index % BIRTHS_WIDTH, index / BIRTHS_WIDTH), 0);
}

uvec2 root_shot; // its first texel, and its count of samples

uvec2 phase_ago(uint phase)
{
    return uvec2(births_texel(0u).y - phase, 0u);
}

// Whether anything can be born on the shot. The time is a whole number, as a rounded age would put
// a birth on one shot in this frame and on its neighbour in the next.
bool find_root_shot(uvec2 ago)
{
    uint low = 1u, high = births_texel(0u).x;
    while (low < high) {
        uint middle = (low + high + 1u) >> 1;
        uvec2 began = births_texel(middle).xy;
        bool earlier = ago.y > began.y || (ago.y == began.y && ago.x > began.x);
        low = earlier ? low : middle;
        high = earlier ? middle - 1u : high;
    }
    root_shot = births_texel(low).zw;
    return root_shot.y > 0u;
}

// As a birth picture's texel in the table, but for the weight.
uvec4 root_shot_pixel(uint draw)
{
    uint number = wide_times(draw, root_shot.y).y;
    uvec4 two = births_texel(root_shot.x + (number >> 1));
    uvec2 own = (number & 1u) == 0u ? two.xy : two.zw;
    return uvec4(0u, own.x, own.y & 0xffffu, own.y >> 16);
}
