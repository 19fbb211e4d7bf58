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

layout(std430, binding = STORAGE_QUEUE) writeonly buffer queue_storage
{
    uint queue[];
};

layout(std430, binding = STORAGE_MARKS) writeonly buffer mark_storage
{
    mark_block marks[];
};

uint stripes_of(walk w)
{
    int left = walk_pixel(w, ivec2(0)).y, right = walk_pixel(w, ivec2(w.count.x - 1, 0)).y;
    ivec2 rows = ivec2(min(left, right), max(left, right) + w.count.y) - int(band.y);
    rows = clamp(rows, 0, int(band.z));
    ivec2 stripes = ivec2(rows.x, rows.y - 1) >> MARK_STRIPE_BITS;
    return w.count.x > 0 && w.count.y > 0 && rows.x < rows.y
               ? uint(stripes.x | (stripes.y + 1) << 16)
               : 0u;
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
        queue[0] = 1u;
    drawn = drawn && f.boxed;
#else
    drawn = drawn && !(stage == 1u && f.boxed);
#endif
    precise walk w = walk_of(around);
    uint stripes = drawn ? stripes_of(w) : 0u;
    if (place < chunk.y)
        queue[QUEUE_HEADER + place] = stripes;
#if VEIL && BLEND == BLEND_MIX
    if (drawn)
        canvas_add_veil(f.veil_position, 0u, f.veil);
#endif
    if (stripes == 0u)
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
