// The bloom's levels, each half the size of the one before, in one buffer.
#include "exact.glsl"
#include "spare.glsl"
#include "window.glsl"

layout(std430, binding = STORAGE_BLOOM) buffer bloom_storage
{
    vec4 glow[];
};

// A level is its width, its height and its first texel.
vec4 level_texel(uvec3 level, ivec2 texel)
{
    uvec2 inside = uvec2(clamp(texel, ivec2(0), ivec2(level.xy) - 1));
    return fetch_floats(bloom_window, glow, level.z + inside.y * level.x + inside.x);
}

// The level as a picture 2 to the power of `shift` times its size.
vec4 level_enlarged(uvec3 level, uvec2 pixel, uint shift)
{
    precise vec2 at = (vec2(pixel) + 0.5) * uintBitsToFloat((127u - shift) << 23) - 0.5;
    precise vec2 corner = floor(at), share = at - corner;
    ivec2 texel = ivec2(corner);
    return lerp(
        lerp(level_texel(level, texel), level_texel(level, texel + ivec2(1, 0)), share.x),
        lerp(level_texel(level, texel + ivec2(0, 1)), level_texel(level, texel + 1), share.x),
        share.y);
}
