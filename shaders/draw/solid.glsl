// One sample of a solid layer, in three walks over every particle: the first finds each pixel's
// nearest depth, the second the greatest id at that depth, and in the third that particle shades
// it. llvmpipe notes whether the first met any equal depths, and if not needs no ids: it goes
// straight to stage 3, in which the particle at that depth shades the pixel.
#include "body.glsl"
#include "canvas.glsl"
#include "disc.glsl"
#if SHAPE == SHAPE_SPRITE
#include "sprite.glsl"
#endif
#if SMEAR
#include "smear.glsl"
#endif

#if SOFTWARE
// The same sums, since llvmpipe writes four words together far faster than apart.
layout(std430, binding = STORAGE_SUMS) writeonly buffer pixel_sum_storage
{
    uvec4 pixel_sums[];
};
#endif

struct footprint {
    body shape;
#if SMEAR
    smear spread;
#endif
    vec4 color;
#if GLOWS
    vec3 glow;
#endif
#if NORMALS
    float dome;
#endif
    float threshold;
    uint id;
    ivec2 frame;
    float detail;
};

bool footprint_of(particle p, uint id, out footprint result, out outline around)
{
    precise vec3 seen = particle_seen(layer.close, p.close, p.size);
    lighting_start(p, seen);
    precise float focal = layer.close.focal, ago = 0.0;
#if SHUTTER && !SMEAR
    ago = random(p.who.key, RANDOM_JITTER);
    seen = lerp(seen, particle_seen(layer.open, p.open, p.size), ago);
    focal = lerp(focal, layer.open.focal, ago);
#endif
#if LENS && !SMEAR
    precise vec2 turn = circle(random(p.who.key, RANDOM_JITTER + 1));
    precise vec2 lens = vec2(outer(turn, layer.lens_point), inner(turn, layer.lens_point));
    seen.xy += lens * (layer.aperture * (1.0 - seen.z * layer.focus_nearness));
#endif
    precise footprint f;
    precise float seconds_ago = ago * layer.interval;
    precise axes a = particle_axes(p, seconds_ago);
    bool visible = body_of(seen, a, p.size, focal, f.shape);
    f.color = p.color;
#if GLOWS
    f.glow = p.glow;
#endif
#if NORMALS
    // Where a model's points overlap, each shows only where it is the nearest to the pixel.
    f.dome = SHAPE == SHAPE_CUBE ? 0.0 : 0.4 * p.modelled * p.size * layer.size_scale;
#endif
    f.threshold = particle_threshold(p);
#if SMEAR
    f.spread = smear_of(p, seen, a, f.shape);
    visible = visible && all(lessThan(f.shape.low, f.shape.high));
    precise float least = f.spread.blurred ? 0.0 : f.threshold;
#else
    precise float least = f.threshold;
#endif
    f.id = id + 1u;
    f.frame = ivec2(0);
    f.detail = 0.0;
#if SHAPE == SHAPE_SPRITE
    f.frame = sprite_frame(p);
    precise float spread = max(inner(f.shape.right, f.shape.right), inner(f.shape.up, f.shape.up));
    precise float radius = 0.5 * f.shape.pixel * root(spread);
    f.detail = sprite_detail(radius);
#endif
    precise outline o = outline(0.5 * (f.shape.low + f.shape.high) - layer.sample_offset,
                                0.5 * (f.shape.high - f.shape.low) + 0.01, 0.0, false);
    around = o;
    result = f;
    return visible && p.color.a > least;
}

bool met_tie = false;

// The depth and the id that a pixel has so far.
uvec2 keys_at(uint pixel)
{
#if SOFTWARE
    uvec4 two = fetch(sum_window, sums, band.w + (pixel >> 1));
    return (pixel & 1u) == 0u ? two.xy : two.zw;
#else
    uint keys = 4u * band.w + 2u * pixel;
    return uvec2(stage == 1u ? sums[keys] : 0u, stage == 2u ? sums[keys + 1u] : 0u);
#endif
}

// No other thread is the winner here, and the losers lose to zero as well.
void keep_sample(uint pixel, uint wanted, uvec4 amounts)
{
    uint keys = 4u * band.w + 2u * pixel;
    sums[keys] = sums[keys + 1u] = 0u;
#if SOFTWARE
    pixel_sums[pixel] = fetch(sum_window, sums, wanted) + amounts;
#else
    sums[4u * pixel] += amounts.r;
    sums[4u * pixel + 1u] += amounts.g;
    sums[4u * pixel + 2u] += amounts.b;
    sums[4u * pixel + 3u] += amounts.a;
#endif
}

// Its sums never carry.
uint footprint_draw(footprint f, vec2 position, uint pixel)
{
    if (SOFTWARE == 0 && stage == 2u && keys_at(pixel).y != f.id)
        return 0u;
    precise vec2 sampled = position + layer.sample_offset;
    precise float threshold = f.threshold;
#if SMEAR
    precise vec4 shares = smear_shares(position);
    precise hit h = body_hit(smeared(f.spread, f.shape, shares), sampled);
    precise float shifted = threshold + (f.spread.blurred ? shares.w : 0.0);
    threshold = fraction(shifted);
#else
    precise hit h = body_hit(f.shape, sampled);
#endif
    precise vec4 color = f.color;
#if SHAPE == SHAPE_SPRITE
    precise vec4 texel = sprite_color(f.frame, f.detail, h.point);
    color *= vec4(texel.rgb * reciprocal(max(texel.a, 1e-6)), texel.a);
#elif SHAPE == SHAPE_DISC
    if (layer.softness > 0.0)
        color.a *= disc_level(disc_of(0.0, layer.softness), inner(h.point, h.point));
#endif
#if NORMALS
    h.depth += f.dome * inner(h.point, h.point);
#endif
    uint depth = depth_key(h.depth);
    bool shows = h.found && !(color.a <= threshold);
    if (SOFTWARE == 0 && !shows)
        return 0u;

    // llvmpipe fetches for every lane, so those that have no need of a pixel stay in the cache.
    uvec2 keys = keys_at(shows ? pixel : 0u);
    bool leads = stage == 0u ? depth >= keys.x : stage == 2u ? f.id == keys.y : depth == keys.x;
    uint wanted = SOFTWARE == 0 || (shows && leads && stage >= 2u) ? pixel : 0u;
    if (!shows || !leads)
        return 0u;

    if (stage < 2u) {
        uint word = 4u * band.w + 2u * pixel + stage;
        if (atomicMax(sums[word], stage == 0u ? depth : f.id) == depth && SOFTWARE != 0)
            met_tie = true;
    } else {
        precise vec3 shown = color.rgb * lighting(h.normal);
#if GLOWS
        shown += f.glow;
#endif
        precise vec4 paint =
            vec4(min(shown, 15.0), 1.0) * (SOLID_UNIT * canvas_opening(wanted, depth)) + 0.5;
        uvec4 amounts = uvec4(ivec4(paint));
        keep_sample(pixel, wanted, amounts);
        if (OCCLUDES != 0 && amounts.a != 0u)
            planes[pixel] = max(fetch_word(plane_window, planes, wanted), depth);
    }
    return 0u;
}
