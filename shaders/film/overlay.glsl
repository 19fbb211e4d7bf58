// A picture layer's colour at a pixel. Like a picture that is scaled, it is filtered in
// premultiplied sRGB.
#include "color.glsl"
#include "overlay_layout.h"

layout(std140, binding = UNIFORMS_SYSTEM) uniform overlay_uniforms
{
    overlay_block overlay;
};

layout(binding = TEXTURE_OVERLAY) uniform highp usampler2D overlay_texture;

vec4 overlay_texel(ivec2 texel)
{
    bool inside = all(lessThan(uvec2(texel), overlay.size));
    uint word = texelFetch(overlay_texture, inside ? texel : ivec2(0), 0).x;
    return from_bytes(inside ? word : 0u);
}

#if OVERLAY == OVERLAY_MOVED

// Catmull-Rom's, which are exactly 0, 1, 0, 0 on a texel.
vec4 cubic_weights(float t)
{
    precise vec4 weights = vec4(0.0, 1.0, 0.0, 0.0) +
                           t * (vec4(-0.5, 0.0, 0.5, 0.0) +
                                t * (vec4(1.0, -2.5, 2.0, -0.5) + t * vec4(-0.5, 1.5, -1.5, 0.5)));
    return weights;
}

vec4 overlay_filtered(tap_block tap, vec2 pixel)
{
    precise vec2 place = vec2(tap.across.x, tap.down.x) * pixel.x +
                         vec2(tap.across.y, tap.down.y) * pixel.y + vec2(tap.across.z, tap.down.z);
    place = clamp(place, -1e6, 1e6);
    precise vec2 corner = floor(place), share = place - corner;
    precise vec4 across = cubic_weights(share.x), down = cubic_weights(share.y), sum = vec4(0.0);
    for (int y = 0; y < 4; y++) {
        for (int x = 0; x < 4; x++) {
            precise vec4 texel = overlay_texel(ivec2(corner) + ivec2(x - 1, y - 1));
            precise float weight = across[x] * down[y] * texel.a;
            sum += vec4(texel.rgb, 1.0) * weight;
        }
    }
    return sum;
}

vec4 overlay_encoded(uvec2 position)
{
    precise vec2 pixel = vec2(position) + 0.5;
    bool near = all(greaterThan(pixel, overlay.reach.xy)) && all(lessThan(pixel, overlay.reach.zw));
    precise vec4 sum = vec4(0.0);
    for (uint i = 0u; i < (near ? overlay.tap_count : 0u); i++)
        sum += overlay_filtered(overlay.taps[i], pixel);
    precise vec3 color = sum.rgb * reciprocal(max(sum.a, 1e-6));
    precise float alpha = sum.a * overlay.tap_share;
    return clamp(vec4(color, alpha), 0.0, 1.0);
}

#else

vec4 overlay_encoded(uvec2 position)
{
    return overlay_texel(ivec2(position) - ivec2(overlay.reach.xy));
}

#endif

// Added light, or else a straight colour and its coverage.
vec4 overlay_paint(uvec2 position)
{
    precise vec4 paint = decoded(overlay_encoded(position)) * overlay.color;
    if (BLEND == BLEND_ADD)
        paint.rgb *= paint.a;
    return paint;
}
