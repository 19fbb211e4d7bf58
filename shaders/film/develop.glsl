// From the film to a frame's pixels.
#include "color.glsl"
#include "table.glsl"
#include "tone.glsl"
#if BLOOM
#include "pyramid.glsl"
#endif

layout(std430, binding = STORAGE_PIXELS) writeonly buffer pixel_storage
{
    uint pixels[];
};

#if PICTURE
layout(binding = TEXTURE_PICTURE) uniform highp usampler2D background_texture;
#endif

vec4 premultiplied(vec4 color)
{
    precise vec4 y = vec4(color.rgb * color.a, color.a);
    return y;
}

vec4 straightened(vec4 color)
{
    precise vec4 y = vec4(min(color.rgb * reciprocal(max(color.a, 1e-9)), 1.0), color.a);
    return y;
}

vec4 over(vec4 top, vec4 bottom)
{
    precise vec4 y = top + bottom * (1.0 - top.a);
    return y;
}

vec4 gradient_color(float at)
{
#if GAPS
    precise vec4 before = film.stop_colors[0], after = film.stop_colors[1];
    uvec4 key = film.stop_keys[1];
    for (int i = 2; i <= GAPS; i++) {
        bool reached = at >= uintBitsToFloat(film.stop_keys[i - 1].x);
        before = choose(bvec4(reached), film.stop_colors[i - 1], before);
        after = choose(bvec4(reached), film.stop_colors[i], after);
        key = choose(bvec4(reached), film.stop_keys[i], key);
    }
    return lerp(before, after, key_share(key, at));
#else
    return table_keys(film.gradient_first, film.gradient_count, at).low;
#endif
}

// Encoded and premultiplied.
vec4 background(uvec2 position)
{
    precise vec4 color = premultiplied(film.background);
#if GRADIENT
    precise vec2 offset = (vec2(position) + film.gradient_offset) * film.gradient_direction;
    precise float at =
        GRADIENT == GRADIENT_RADIAL ? root(inner(offset, offset)) : offset.x + offset.y + 0.5;
    color = over(premultiplied(gradient_color(at)), color);
#endif
#if PICTURE
    color = over(premultiplied(from_bytes(texelFetch(background_texture, ivec2(position), 0).x)),
                 color);
#endif
    return color;
}

// Encoded and premultiplied. Light that isn't added onto the background raises alpha to its largest
// channel.
vec4 film_over(exposure e, vec4 behind)
{
    precise vec4 color = vec4(0.0);
#if SURFACE
    color = premultiplied(vec4(encoded(straightened(e.surface).rgb), e.surface.a));
#endif
#if ONTO
    color = over(color, behind);
#endif
#if LIGHT || BLOOM
    color.rgb = lit(color.rgb, e.light);
    color.a = max(color.a, largest(color.rgb));
#endif
    return ONTO != 0 ? color : over(color, behind);
}

// Rounded to the nearest, and from 0 to the largest finite half.
uvec4 half_floats(vec4 values)
{
    precise vec4 limited = clamp(values, 0.0, 65504.0);
    precise vec4 tiny = min(limited, 1.0) * 16777216.0 + 0.5;
    uvec4 normal = (floatBitsToUint(limited) - 0x38000000u + 0x1000u) >> 13;
    uvec4 is_tiny = uvec4(lessThan(limited, vec4(6.1035156e-5)));
    return is_tiny * uvec4(ivec4(tiny)) + (1u - is_tiny) * normal;
}

void write_wide(uint word, uvec4 channels)
{
    if (is_spare)
        return;
    pixels[word] = channels.r | channels.g << 16;
    pixels[word + 1u] = channels.b | channels.a << 16;
}

void develop(exposure exposed, uvec2 position, uint pixel)
{
    precise exposure e = exposed;
#if BLOOM
    e.light += level_enlarged(uvec3(film.bloom_size, 0u), position, film.bloom_shift).rgb *
               film.bloom_strength;
#endif
    precise vec4 behind = background(position);
    precise vec4 color = straightened(film_over(e, behind));

    // Less than half a level, so that a value that is exact stays so. The pattern is even and
    // still.
    precise float noise =
        float((position.x * 0xc13fa9a9u + position.y * 0x91e10da6u) >> 8) * 5.9604645e-8 - 0.5;
    precise vec4 levels = color * 255.0 + 0.502 + vec4(vec3(noise * film.dither * color.a), 0.0);
    uvec4 bytes = uvec4(ivec4(clamp(levels, 0.0, 255.0)));
    if (!is_spare)
        pixels[pixel] = bytes.a == 0u ? 0u : bytes.r | bytes.g << 8 | bytes.b << 16 | bytes.a << 24;
#if DEEP
    precise vec4 deep = clamp(color * 65535.0 + 0.5, 0.0, 65535.0);
    write_wide(film.deep_at + 2u * pixel, uvec4(ivec4(deep)));
#endif
#if HALF
    precise vec4 linear = over(e.surface, premultiplied(decoded(straightened(behind))));
    linear.rgb += e.light;
    write_wide(film.half_at + 2u * pixel, half_floats(linear));
#endif
}
