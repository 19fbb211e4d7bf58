// Draws a chunk of a layer into a band. A thread takes a particle and walks its pixels. Where they
// are too many it queues the id instead, and a later dispatch shares them among a team of threads.
layout(local_size_x = GROUP_SIZE) in;
layout(location = UNIFORM_CHUNK) uniform uvec2 chunk; // the first id, and how many
layout(
    location = UNIFORM_BAND) uniform uvec4 band; // width, first row, rows, and the planes' stride
#if SPECKS
uint size_class = 0u;
#else
// 0, or which of the queue's lists to draw.
layout(location = UNIFORM_SIZE_CLASS) uniform uint size_class;
#endif
// Of a solid sample. For other blends, 1 if the specks are drawn; see gles/draw/specks.h.
layout(location = UNIFORM_STAGE) uniform uint stage;
layout(location = UNIFORM_MOST_ALONE) uniform uint most_alone;     // pixels
layout(location = UNIFORM_QUEUE_LENGTH) uniform uint queue_length; // of each list

#define POOLS (POOLED && BLEND != BLEND_SOLID) // solids have no sums
#define WHOLE_GROUPS
#if BLEND == BLEND_SOLID
#include "solid.glsl"
#else
#include "splat.glsl"
#endif
#if POOLS
#include "pool.glsl"
#endif

layout(std430, binding = STORAGE_QUEUE) buffer queue_storage
{
    uint queue[];
};

// A team has 2 to this power threads.
uint team_bits(uint size)
{
    return size == 0u ? 0u : size == 1u ? 4u : size == 2u ? 8u : 14u;
}

// False if the list is full.
bool enqueue(uint id, uint pixels)
{
    uint size = pixels <= 16u * most_alone                   ? 1u
                : pixels <= min(1024u * most_alone, 131072u) ? 2u
                                                             : 3u;
    uint header = 4u * (size - 1u);
    uint place = atomicAdd(queue[header + 3u], 1u);
    if (place >= queue_length)
        return false;
    queue[QUEUE_HEADER + (size - 1u) * queue_length + place] = id;

    uint bits = team_bits(size);
    uint groups = bits >= 7u ? (place + 1u) << (bits - 7u) : (place >> (7u - bits)) + 1u;
    atomicMax(queue[header], min(groups, QUEUE_ROW));
    atomicMax(queue[header + 1u], (groups - 1u) / QUEUE_ROW + 1u);
    return true;
}

// For a number below a million. Dividing integers takes llvmpipe a lane at a time.
ivec2 column_and_row(int number, int width)
{
    precise float rows = (float(number) + 0.5) * reciprocal(float(width));
    return ivec2(number - int(rows) * width, int(rows));
}

// Where a member of a team has got to in a walk. The members take the pixels in turn.
struct cursor {
    ivec2 at, stride;
};

cursor cursor_of(walk w, uint member)
{
    cursor c = cursor(ivec2(0), ivec2(1, 0));
    if (size_class != 0u)
        c = cursor(column_and_row(int(member), w.count.x),
                   column_and_row(1 << team_bits(size_class), w.count.x));
    return c;
}

void cursor_advance(walk w, inout cursor c)
{
    c.at += c.stride;
    c.at += c.at.x >= w.count.x ? ivec2(-w.count.x, 1) : ivec2(0);
}

#if POOLS
// Every thread of the group comes here, whether or not it has pixels.
void draw_share(footprint f, walk w, uint member, bool has_pixels)
{
    cursor c = cursor(ivec2(0), ivec2(0));
    if (has_pixels)
        c = cursor_of(w, member);
    uint lap = 0u;
    do {
        for (uint i = 0u; i < POOL_DABS; i++) {
            ivec2 pixel = walk_pixel(w, c.at);
            uvec2 inside = uvec2(pixel) - uvec2(0u, band.y);
            precise vec2 position = vec2(pixel) + 0.5;
            uint index = inside.y * band.x + inside.x;
            dab d = dab(uvec4(0u), 0u);
            if (has_pixels && inside.x < band.x && inside.y < band.z)
                d = footprint_dab(f, position, index);
            pool_hand(i, index, d);
            cursor_advance(w, c);
            has_pixels = has_pixels && c.at.y < w.count.y;
        }
    } while (pool_add(++lap, has_pixels));
}
#else
// This member has at least one pixel.
void draw_share(footprint f, walk w, uint member)
{
    cursor c = cursor_of(w, member);
    // Carries are rare, and llvmpipe pays for an atomic even where it isn't reached.
    do {
        uint index = 0u, carries = 0u;
        do {
            ivec2 pixel = walk_pixel(w, c.at);
            uvec2 inside = uvec2(pixel) - uvec2(0u, band.y);
            precise vec2 position = vec2(pixel) + 0.5;
            if (inside.x < band.x && inside.y < band.z) {
                // Set in here, since llvmpipe 22 goes on working out what a loop sets
                // unconditionally, even for lanes that have left it.
                index = inside.y * band.x + inside.x;
                carries = footprint_draw(f, position, index);
            }
            cursor_advance(w, c);
        } while (carries == 0u && c.at.y < w.count.y);
        if (BLEND != BLEND_SOLID)
            canvas_carry(index, carries);
    } while (BLEND != BLEND_SOLID && c.at.y < w.count.y);
}
#endif

// Works out the particle at a place in the chunk or the list. False where that leaves the member
// nothing to walk.
bool take_up(uint place, uint member, precise out footprint f, precise out walk w)
{
    // A branch slows llvmpipe's reads of uniforms and skips nothing, so there it comes last.
    uint count = size_class == 0u ? chunk.y : min(queue[4u * size_class - 1u], queue_length);
    uint index = min(place, count - 1u);
    uint id = size_class == 0u ? chunk.x + index
                               : queue[QUEUE_HEADER + (size_class - 1u) * queue_length + index];
    precise particle p = particle_at(id);
    if (SOFTWARE == 0 && !p.alive)
        return false;
    precise outline around;
    // A grain's id depends on how the cells are chunked, and its own number doesn't.
    if (!footprint_of(p, GRAINS != 0 ? p.who.id : id, f, around) || !p.alive || place >= count)
        return false;

    w = walk_of(around);
    uint pixels = uint(w.count.x * w.count.y);
    bool large = size_class == 0u && pixels > most_alone;
#if SPECKS && BLEND != BLEND_SOLID
    if (!f.boxed || large) {
        queue[0] = 1u;
        return false;
    }
    large = false;
#elif SOFTWARE && BLEND != BLEND_SOLID
    if (stage == 1u && size_class == 0u && f.boxed && (BLEND != BLEND_VOLUME || !large))
        return false;
#endif

#if VEIL && BLEND == BLEND_MIX && POOLS
    if (size_class == 0u)
        pool_hand_veil(f.veil_position, f.veil);
#elif VEIL && BLEND == BLEND_MIX
    if (size_class == 0u)
        canvas_add_veil(f.veil_position, f.veil);
#elif HAZE && DENSE && BLEND == BLEND_VOLUME
    if (size_class == 0u)
        haze_add(f);
#endif
    // A full list means work enough for every thread, so the one that found it so draws alone.
    return member < pixels && !(large && enqueue(id, pixels));
}

void main()
{
    uint group = gl_WorkGroupID.y * QUEUE_ROW + gl_WorkGroupID.x;
    uint bits = team_bits(size_class);
    uint thread = group * uint(GROUP_SIZE) + gl_LocalInvocationIndex;
    uint place = bits >= 7u ? group >> (bits - 7u) : thread >> bits;
    uint member = thread & ((1u << bits) - 1u);
    precise footprint f;
    precise walk w;
#if POOLS
    pool_start();
    bool has_pixels = take_up(place, member, f, w);
    pool_add_veil();
    draw_share(f, w, member, has_pixels);
#else
    if (take_up(place, member, f, w))
        draw_share(f, w, member);
#endif
#if SOFTWARE && BLEND == BLEND_SOLID
    if (met_tie)
        planes[2u * band.w] = 1u;
#endif
}
