// One band's integer sums. Atomics add to them in any order with the same result.
// gles/draw/brush.c adds to them too, and must agree.
#include "window.glsl"

// Four words a pixel: red, green, blue and weight. Then as many again, for their carries or for a
// solid sample's depth and id. Then the veil.
layout(std430, binding = STORAGE_SUMS) buffer sum_storage
{
    uint sums[];
};

// A word a pixel: the layer's coverage. Then another: the depth and coverage of earlier solids.
// Then one word, which says that a solid sample met a tie.
layout(std430, binding = STORAGE_PLANES) buffer plane_storage
{
    uint planes[];
};

// Greater is nearer.
uint depth_key(float depth)
{
    return 0x7fffffffu - floatBitsToUint(depth);
}

// The share of a pixel that earlier solid layers leave open at a depth.
float canvas_opening(uint pixel, uint depth)
{
#if OCCLUDED
    uint solid = fetch_word(plane_window, planes, band.w + pixel);
    precise float opening = float(255u - (solid & 255u)) * 0.0039215686;
    return (depth >> 7) + 1u < solid >> 8 ? opening : 1.0;
#else
    return 1.0;
#endif
}

// Nearer particles count for more in a mix, so that a cloud has a front.
float mixing_weight(float reference_depth, float nearness)
{
    precise float weight = clamp(reference_depth * nearness, 0.87, 1.15);
    for (int i = 0; i < 5; i++)
        weight *= weight;
    return weight;
}

// Adding `rounding`, a random share, first keeps the faintest light from rounding away.
uvec4 fixed_point(vec4 amounts, float rounding)
{
    precise vec4 scaled = clamp(amounts * SUM_UNIT + rounding, 0.0, 2e9);
    return uvec4(ivec4(scaled));
}

// 1 if the sum wrapped round.
uint canvas_add_word(uint word, uint amount)
{
    return uint(amount != 0u && atomicAdd(sums[word], amount) > ~amount);
}

// What a particle adds to a pixel.
struct dab {
    uvec4 amounts;
    uint cover;
};

// The paint is premultiplied.
dab dab_of(vec4 paint, float weight, float rounding)
{
    precise vec4 weighted = AVERAGES ? paint * weight : vec4(paint.rgb, 0.0);
    return dab(fixed_point(weighted, rounding), fixed_point(paint, rounding).a);
}

// Gives a bit for each sum that wrapped, for canvas_carry.
uint canvas_add(uint pixel, dab d)
{
    uint carries = canvas_add_word(4u * pixel, d.amounts.r) |
                   canvas_add_word(4u * pixel + 1u, d.amounts.g) << 1 |
                   canvas_add_word(4u * pixel + 2u, d.amounts.b) << 2;
#if AVERAGES
    carries |= canvas_add_word(4u * pixel + 3u, d.amounts.a) << 3;
    if (d.cover != 0u && atomicAdd(planes[pixel], d.cover) > ~d.cover)
        carries |= 16u;
#endif
    return carries;
}

void canvas_carry(uint pixel, uint carries)
{
    // Coverage is full long before it wraps, so its carry is only a flag: the top bit of the
    // weight's.
    if (AVERAGES && carries >= 16u)
        atomicOr(sums[4u * (band.w + pixel) + 3u], 0x80000000u);
    for (carries &= 15u; carries != 0u; carries &= carries - 1u)
        atomicAdd(sums[4u * (band.w + pixel) + uint(findLSB(carries))], 1u);
}

// Tiles that scatter at random leave gaps, however they spread. So each also adds to a coarse
// picture, the veil, which shows through those gaps. The paint is premultiplied by the tile's area.
// Gives the cell, numbered as if it were a pixel, or 0 for none.
uint veil_dab(vec2 position, vec4 paint, out dab d)
{
    precise vec2 corner = floor(position * 0.25) + 3.0;
    uvec2 cell = uvec2(ivec2(corner)) - uvec2(0u, band.y >> 2);
    precise vec4 scaled = min(paint * VEIL_UNIT + 0.5, 2e9);
    d = dab(uvec4(ivec4(scaled)), 0u);
    bool missed = cell.x >= VEIL_CELLS(band.x) || cell.y >= VEIL_CELLS(band.z) || paint.a == 0.0;
    return missed ? 0u : 2u * band.w + cell.y * VEIL_CELLS(band.x) + cell.x;
}

void canvas_add_veil(vec2 position, vec4 paint)
{
    dab d;
    uint cell = veil_dab(position, paint, d);
    if (cell == 0u)
        return;
    for (uint i = 0u; i < 4u; i++)
        atomicAdd(sums[4u * cell + i], d.amounts[i]);
}
