// A flipbook of square frames, linear and premultiplied, with every halving down to one texel.
#include "particle.glsl"

layout(binding = TEXTURE_PICTURE) uniform highp usampler2D sprite_texture;

// The column and row.
ivec2 sprite_frame(particle p)
{
    precise float played = layer.sprite_plays * min(p.progress, 0.9999) + layer.sprite_rate * p.age;
    uint frame = uint(min(played, 1e9));
    frame += layer.sprite_shuffle * random_below(p.who.key, RANDOM_SPRITE, layer.sprite_frames);
    frame %= layer.sprite_frames;
    return ivec2(frame % layer.sprite_columns, frame / layer.sprite_columns);
}

// The side is 2 to the power of `detail` texels.
vec4 sprite_texel(ivec2 frame, int detail, ivec2 texel)
{
    ivec2 inside = clamp(texel, 0, (1 << detail) - 1);
    uvec4 words =
        texelFetch(sprite_texture, (frame << detail) + inside, int(layer.sprite_levels) - detail);
    precise vec4 color = vec4(ivec4(words)) * 1.5259022e-5;
    return color;
}

vec4 sprite_bilinear(ivec2 frame, int detail, vec2 point)
{
    precise vec2 at = (clamp(point, -1.0, 1.0) + 1.0) * (0.5 * float(1 << detail)) - 0.5;
    precise vec2 corner = floor(at), share = at - corner;
    ivec2 texel = ivec2(corner);
    return lerp(lerp(sprite_texel(frame, detail, texel),
                     sprite_texel(frame, detail, texel + ivec2(1, 0)), share.x),
                lerp(sprite_texel(frame, detail, texel + ivec2(0, 1)),
                     sprite_texel(frame, detail, texel + ivec2(1, 1)), share.x),
                share.y);
}

// The detail at which a texel is as wide as a filter of this radius.
float sprite_detail(float radius)
{
    precise float detail = -logarithm_of_two(max(radius, TINY));
    return clamp(detail, 0.0, float(layer.sprite_levels));
}

// The point is from -1 to 1, with y downward.
vec4 sprite_color(ivec2 frame, float detail, vec2 point)
{
    int coarse = int(detail), fine = min(coarse + 1, int(layer.sprite_levels));
    return lerp(sprite_bilinear(frame, coarse, point), sprite_bilinear(frame, fine, point),
                fraction(detail));
}
