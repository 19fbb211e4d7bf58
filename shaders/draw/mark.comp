// Works out the footprints of a chunk, and leaves their pixels to the host; see gles/draw/marks.h.
layout(local_size_x = GROUP_SIZE) in;
layout(location = UNIFORM_CHUNK) uniform uvec2 chunk; // the first id, and how many
layout(location = UNIFORM_BAND) uniform uvec4 band;   // width, first row, rows, stride
#if !SPECKS
layout(location = UNIFORM_STAGE) uniform uint stage; // 1 if the specks are drawn
#endif

#define WHOLE_GROUPS
#include "mark_layout.h"
#include "splat.glsl"

layout(std430, binding = STORAGE_LABELS) writeonly buffer label_storage
{
    uvec2 labels[];
};

layout(std430, binding = STORAGE_MARKS) writeonly buffer mark_storage
{
    mark_block marks[];
};

// The first pixel and the last, from the band's corner.
ivec4 bounds_of(walk w)
{
    ivec2 first = walk_pixel(w, ivec2(0)), last = walk_pixel(w, w.count - 1) - (w.count - 1);
    return ivec4(min(first, last), max(first, last) + w.count - 1) - ivec2(0, band.y).xyxy;
}

ivec4 within_band(ivec4 bounds)
{
    return clamp(bounds, ivec4(0), ivec4(band.xzxz) - 1);
}

uint stripes_of(ivec4 bounds)
{
    ivec2 stripes = within_band(bounds).yw >> MARK_STRIPE_BITS;
    return uint(stripes.x | (stripes.y + 1) << 16);
}

uint blocks_of(ivec4 bounds)
{
    ivec4 blocks = within_band(bounds) >> MARK_BLOCK_BITS;
    return uint(blocks.x | blocks.y << 8 | blocks.z << 16 | blocks.w << 24) ^ 0xffffu;
}

void main()
{
    uint place = gl_GlobalInvocationID.x, id = chunk.x + min(place, chunk.y - 1u);
    precise particle p = particle_at(id);
    precise footprint f;
    precise outline around;
    bool drawn = footprint_of(p, GRAINS != 0 ? p.who.id : id, f, around);
    drawn = drawn && p.alive && place < chunk.y;
#if SPECKS
    if (drawn && !f.boxed)
        labels[0].x = 1u;
    drawn = drawn && f.boxed;
#else
    drawn = drawn && !(stage == 1u && f.boxed);
#endif
    precise walk w = walk_of(around);
    ivec4 bounds = bounds_of(w);
    bool shows = drawn && w.count.x > 0 && w.count.y > 0;
    uvec2 label = shows ? uvec2(stripes_of(bounds), blocks_of(bounds)) : uvec2(0u);
#if VEIL && BLEND == BLEND_MIX
    if (drawn && f.veil.a != 0.0) {
        // Smoothing spreads it by five cells at most.
        ivec2 at = ivec2(clamp(f.veil_position, -1e6, 1e6)) - ivec2(0, band.y);
        ivec4 veiled = ivec4(at - 24, at + 24);
        label.y = blocks_of(shows ? ivec4(min(bounds, veiled).xy, max(bounds, veiled).zw) : veiled);
        canvas_add_veil(f.veil_position, f.veil);
    }
#endif
    if (place < chunk.y)
        labels[1u + place] = label;
    if (!shows)
        return;

    uint line = w.steep ? uint(w.first.y) | MARK_STEEP : uint(w.first.x);
    marks[place].walk = uvec4(w.count.x | w.count.y << 16, line | (f.boxed ? 0u : MARK_ROUND),
                              floatBitsToUint(around.slope), f.depth);
    marks[place].lines = vec4(w.shear, w.shear_origin, f.weight, f.rounding);
    marks[place].paint = f.paint;
    marks[place].frame = f.boxed ? vec4(around.center, around.reach) : vec4(f.across, f.down);
#if TRAIL || !SPECKS
    marks[place].place = vec4(f.center, f.fading);
#endif
#if !SPECKS
    marks[place].profile =
        vec4(f.profile.inside, f.profile.outside, f.profile.steepness, f.profile.glow);
#if STREAKS
    marks[place].streak = vec4(f.heading, f.span, f.inverse_span);
#endif
#endif
}
