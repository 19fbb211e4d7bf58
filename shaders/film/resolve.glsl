// Lays a layer's sums on the film, and clears them for the next.
#include "exact.glsl"

#if OVERLAY
#include "overlay.glsl"
#elif RASTER
layout(binding = TEXTURE_RASTER) uniform highp sampler2D raster_texture;
#else
layout(std430, binding = STORAGE_SUMS) buffer sum_storage
{
    uvec4 sums[];
};

layout(std430, binding = STORAGE_PLANES) buffer plane_storage
{
    uint planes[];
};

// Each of these leaves zero behind.
uvec4 take_sums(uint index)
{
    uvec4 words = fetch(sum_window, sums, index);
    if (words != uvec4(0u) && !is_spare)
        sums[index] = uvec4(0u);
    return words;
}

uint take_plane(uint pixel)
{
    uint word = fetch_word(plane_window, planes, pixel);
    if (word != 0u && !is_spare)
        planes[pixel] = 0u;
    return word;
}

vec4 smoothed_sums(uint index)
{
    return uintBitsToFloat(fetch(sum_window, sums, index));
}

// The plane that layers share has one depth for each pixel: that of the layer that covers more.
void resolve_depth(uint pixel, float coverage)
{
    uint depth = take_plane(pixel);
    if (depth == 0u || is_spare)
        return;
    uint earlier = planes[film.band_pixels + pixel];
    precise float levels = coverage * 255.0 + 0.5;
    uint now = uint(levels), before = earlier & 255u;
    uint both = min(now + before - (depth >> 7 < earlier >> 8 ? 0u : now * before / 255u), 255u);
    planes[film.band_pixels + pixel] = (2u * now >= both ? depth >> 7 : earlier >> 8) << 8 | both;
}

vec4 veil_texel(uvec2 cell)
{
    uint columns = VEIL_CELLS(band.x);
    return smoothed_sums(2u * band.w + (VEIL_CELLS(band.z) + cell.y) * columns + cell.x);
}

#if HAZE
#include "haze.glsl"

vec4 resolve_haze(uint plane, uvec2 position)
{
    uvec2 place = position - uvec2(0u, band.y) + 10u;
    precise vec2 share = vec2(place & 3u) * 0.25 + 0.125;
    uint top = haze_index(plane, place >> 2), bottom = top + VEIL_CELLS(band.x);
    return lerp(lerp(smoothed_sums(top), smoothed_sums(top + 1u), share.x),
                lerp(smoothed_sums(bottom), smoothed_sums(bottom + 1u), share.x), share.y);
}
#endif

// Fills a pixel up to the veil's coverage.
vec4 resolve_veil(vec4 paint, uvec2 position)
{
    uvec2 place = position - uvec2(0u, band.y) + 10u, cell = place >> 2;
    precise vec2 share = vec2(place & 3u) * 0.25 + 0.125;
    precise vec4 veil =
        lerp(lerp(veil_texel(cell), veil_texel(cell + uvec2(1u, 0u)), share.x),
             lerp(veil_texel(cell + uvec2(0u, 1u)), veil_texel(cell + 1u), share.x), share.y);
    precise vec4 filled =
        vec4((paint.rgb * paint.a + veil.rgb * (1.0 - paint.a * safe_reciprocal(veil.a))) *
                 safe_reciprocal(veil.a),
             veil.a);
    return veil.a > paint.a ? filled : paint;
}
#endif

// Added light, or else a straight colour and its coverage.
vec4 resolve_layer(uvec2 position, uint pixel)
{
#if OVERLAY
    return overlay_paint(position);
#elif RASTER
    return texelFetch(raster_texture, ivec2(position), 0);
#else
    precise vec4 sum = vec4(take_sums(pixel));
    precise float coverage = sum.a * (9.5367432e-7 * exposing.y);
#if BLEND == BLEND_SOLID
    if (OCCLUDES != 0)
        resolve_depth(pixel, coverage);
#else
    uvec4 carries = UNCARRIED != 0 ? uvec4(0u) : take_sums(film.band_pixels + pixel);
    sum += vec4(ivec4(carries & 0x7fffffffu)) * 4294967296.0;
#endif
#if AVERAGES
    uint cover = take_plane(pixel);
    coverage = carries.a >= 0x80000000u ? 1024.0 : float(cover) * 2.3841858e-7;
#if HAZE
    sum += resolve_haze(2u, position) * SUM_UNIT;
    coverage += resolve_haze(3u, position).x;
#endif
    if (BLEND == BLEND_VOLUME)
        coverage = 1.0 - power_of_two(-1.4426950 * coverage);
#endif
    precise vec3 color =
        sum.rgb * (BLEND == BLEND_ADD ? 2.3841858e-7 : reciprocal(max(sum.a, 1.0)));
#if VEIL
    // Where the sheet folds, tiles crowd into lines, which catch the light as silk does.
    precise float crowding = max(coverage - 2.0, 0.0);
    precise float sheen = crowding * reciprocal(crowding + 7.0);
    color *= (1.0 + 5.0 * sheen) * reciprocal(1.0 + 5.0 * sheen * largest(color));
#endif
    precise vec4 paint = vec4(color, min(coverage, 1.0));
    return VEIL != 0 ? resolve_veil(paint, position) : paint;
#endif
}

exposure resolve(exposure under, uvec2 position, uint pixel)
{
    precise vec4 paint = resolve_layer(position, pixel);
    precise vec3 color = paint.rgb * exposing.x;
    precise exposure e = under;
    if (BLEND == BLEND_ADD) {
        e.light = min(e.light + color, 1e12);
    } else {
        // Whatever is brighter than white shines.
        precise vec3 surface = min(color, 1.0), shine = max(color - 1.00001, 0.0);
#if HUE
        precise float peak = max(largest(color), 1.0);
        precise vec3 hue = color * reciprocal(peak);
        surface = peak > 1.00001 ? min(hue, 1.0) : surface;
        shine = hue * largest(shine);
#endif
        // Full coverage may be a rounding short of 1, which only the brightest light gets through.
        bool sealed = paint.a > 0.99999 && largest(e.light) > 1024.0;
        e.surface = e.surface * (1.0 - paint.a) + vec4(surface, 1.0) * paint.a;
        e.light = e.light * (sealed ? 0.0 : 1.0 - paint.a) + shine * paint.a;
    }
    return e;
}
