// Births on a model, whose points are in the table in no order. Each is a texel: its place in three
// 21-bit parts, its colour and its normal. Part of birth.glsl.
#include "normal.glsl"

precise vec3 birth_normal = vec3(0.0); // of the latest birth on a model

vec3 model_point(int level, subject who, vec3 size, precise out vec4 color)
{
    // Enough slots take the points in turn, which leaves no gaps. Any others draw one, and stray
    // from it so that no two coincide.
    uint count = SOURCE.picture_count;
    bool in_turn = SOURCE.count >= count;
    uint index = in_turn ? who.id % count : random_below(who.key, RANDOM_BIRTH + 3, count);
    uvec4 texel = table_words(SOURCE.picture_first + index);
    uvec3 parts = uvec3(texel.x, texel.y, texel.x >> 21 | texel.y >> 21 << 11) & 0x1fffffu;
    precise vec3 normal = normal_unpacked(texel.w);
    precise vec2 stray =
        (vec2(random(who.key, RANDOM_BIRTH), random(who.key, RANDOM_BIRTH + 1)) - 0.5) *
        (in_turn && who.id < count ? 0.0 : SOURCE.picture_size.x);
    precise vec3 point =
        (vec3(ivec3(parts)) * 4.7683716e-7 - 0.5 + normal_across(normal, stray)) * size;
    color = decoded(from_bytes(texel.z));

    precise vec3 stretch = size * safe_reciprocal(largest(size)) + 1e-4;
    normal *= stretch.yzx * stretch.zxy;
    birth_normal = unit(normal);
    if (HAS(TRAITS, level, TRAIT_TURNED_BIRTH))
        birth_normal = birth_turned(level, who, birth_normal);
    return point;
}
