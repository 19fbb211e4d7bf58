// A list of texels for whatever is too long for a uniform block, and the keyframes kept in it.
#include "exact.glsl"

layout(binding = TEXTURE_TABLE) uniform highp usampler2D table_texture;

uvec4 table_words(uint index)
{
    return texelFetch(table_texture, ivec2(index % TABLE_WIDTH, index / TABLE_WIDTH), 0);
}

vec4 table_floats(uint index)
{
    return uintBitsToFloat(table_words(index));
}

struct range {
    vec4 low, span;
};

range table_entry(uint first, uint entry)
{
    return range(table_floats(first + 3u * entry), table_floats(first + 3u * entry + 1u));
}

// A Bezier or a spline is here as many straight pieces.
float eased(int ease, float t)
{
    precise float rest = 1.0 - t;
    precise float y = ease == EASE_IN       ? t * t * t
                      : ease == EASE_OUT    ? 1.0 - rest * rest * rest
                      : ease == EASE_IN_OUT ? smoothed(t)
                      : ease == EASE_STEP   ? floor(t)
                                            : t;
    return y;
}

// How far along the gap before a key a place is, after easing.
float key_share(uvec4 key, float at)
{
    precise float t = saturate(1.0 - (uintBitsToFloat(key.x) - at) * uintBitsToFloat(key.z));
    return eased(int(key.y), t);
}

// There are at least two keys.
range table_keys(uint first, uint count, float at)
{
    uint before = 0u, after = count - 1u;
    do {
        uint middle = (before + after) >> 1;
        bool reached = at >= table_floats(first + 3u * middle + 2u).x || middle == before;
        before = reached ? middle : before;
        after = reached ? after : middle;
    } while (after - before > 1u);
    precise float t = key_share(table_words(first + 3u * after + 2u), at);
    precise range a = table_entry(first, before), b = table_entry(first, after);
    return range(lerp(a.low, b.low, t), lerp(a.span, b.span, t));
}
