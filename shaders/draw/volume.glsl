// What a volume does to a footprint. Part of splat.glsl.
#include "haze.glsl"
#include "medium.glsl"

layout(binding = TEXTURE_CAMERA) uniform highp usampler2DArray camera_texture;

// A speck of a density stands for many, so it is spread this much in width, and is fainter.
const float SPREAD = 1.5;

// Gives the particle's optical depth.
float volume_fit(particle p, float depth, precise inout figure g, precise inout footprint f)
{
    f.paint.rgb *= lights.gain;
    f.weight = camera_slice(depth);
    precise float thickness = particle_thickness(p) * layer.sample_share;
    if (DENSE != 0) {
        g.right *= SPREAD;
        g.down *= SPREAD;
        g.area *= SPREAD * SPREAD;
        thickness *= p.segment ? 0.66666667 : 0.44444444; // a trail grows no longer
    }
    return thickness;
}

#if HAZE && DENSE
// Moves a lone speck's paint into the haze, and returns the share that is left.
float volume_haze(particle p, figure g, float thickness, vec4 tint, precise inout footprint f)
{
    // What the camera sees on either side of it tells how much else is close by.
    precise vec3 place = vec3(camera_column(g.center), f.weight);
    precise vec3 nearer = place - vec3(0.0, 0.0, 5.0), farther = place + vec3(0.0, 0.0, 5.0);
    precise float before = grid_read(camera_texture, lights.camera.size, nearer);
    precise float passed =
        grid_read(camera_texture, lights.camera.size, farther) * reciprocal(before);
    precise float crowding = (1.0 - passed) * max(2.5 * reciprocal(max(g.area, 0.2)), 1.0);
    precise float share = smoothed((0.7 - crowding) * 1.9) * smoothed(before * 5.0 - 0.25);

    // Fine specks need none, and what is already wide or long would only shrink.
    precise float reach = root(g.area + inner(g.streak, g.streak)) + g.blur;
    share *= smoothed((g.area - 0.23) * 7.0) * saturate(3.0 - 0.2 * reach) * float(!p.segment);
    f.veil = min(f.paint, 64.0) * tint * (share * thickness * g.area * HAZE_UNIT);
    f.veil_position = g.center;
    f.haze_weight = 4.0 * grid_read(camera_texture, lights.camera.size, place);
    precise float left = 1.0 - share;
    return left;
}

void haze_add(footprint f)
{
    precise vec2 at = f.veil_position * 0.25 + 2.5, corner = floor(at), share = at - corner;
    for (uint i = 0u; i < (f.veil.a > 0.0 ? 4u : 0u); i++) {
        uvec2 side = uvec2(i & 1u, i >> 1);
        uvec2 cell = uvec2(ivec2(corner)) + side - uvec2(0u, band.y >> 2);
        if (any(greaterThanEqual(cell, VEIL_CELLS(band.xz))))
            continue;
        precise vec2 overlap = abs(1.0 - vec2(side) - share);
        precise vec4 paint = f.veil * (overlap.x * overlap.y);
        precise vec4 weighted = paint * f.haze_weight + f.rounding;
        precise float depth = paint.a + f.rounding;
        for (uint word = 0u; word < 4u; word++)
            atomicAdd(sums[4u * haze_index(0u, cell) + word], uint(int(weighted[word])));
        atomicAdd(sums[4u * haze_index(1u, cell)], uint(int(depth)));
    }
}
#endif

// The weight of a footprint's paint in a pixel. The factor keeps faint weights precise.
float volume_weight(footprint f, vec2 position, precise inout vec4 paint)
{
    // Few specks that fall by chance leave gaps that many would not. The depth that hides just this
    // share of a pixel, -log(1 - a), makes up for them, so that the mean coverage is the same at
    // any count.
    precise float a = min(paint.a, 0.5);
    if (DENSE != 0)
        paint *= 1.0 + a * (0.5 + a * (0.3 + a * 0.47));
    precise float weight = 4.0 * grid_read(camera_texture, lights.camera.size,
                                           vec3(camera_column(position), f.weight));
    return weight;
}
