// A grain, somewhere on its cell's patch. Part of morph.glsl.
//
// To be drawn, a chunk's ids are first its cells, of which those at rest show whole, and then the
// grains of only those that are split. In a dump they are every grain of every cell.

// The chunk's first id, its first cell, how many cells it has, and where in the queue the split
// ones start.
layout(location = UNIFORM_GRAINS) uniform uvec4 seating;

const uint SIDE = uint(GRAINS), GRAIN_COUNT = SIDE * SIDE;

// From -0.5 to 0.5 across the cell and down it, and from 0 to 1 through the shutter. A loose grain
// leaves its place in the grid for one where the cell's grains stay evenly apart however the patch
// is stretched.
vec3 grain_place(uint grain, uint cell_key, float loose)
{
    uvec2 square = uvec2(grain % SIDE, grain / SIDE);
    uint shift = random_bits(cell_key, RANDOM_BIRTH);
    precise vec2 spread = vec2(share_of(shift + square.y * 0x9e3779b9u),
                               share_of((shift << 10) + square.x * 0x9e3779b9u));
    precise vec2 place =
        (vec2(square) + 0.5 + (spread - 0.5) * loose) * reciprocal(float(SIDE)) - 0.5;
    return vec3(place, share_of((shift << 20) + grain * 0xc13fa9a9u));
}

particle grain_particle(seat s, particle cell, uint grain)
{
    precise particle p = cell;
    p.who = subject(hash(cell.who.key + grain), morph.cell_count + s.id * GRAIN_COUNT + grain, 0.0);
    precise vec3 place = grain_place(grain, cell.who.key, cell.loose);
    precise vec4 across = cell_plane(s, CELL_ACROSS), down = cell_plane(s, CELL_DOWN);
    precise vec3 offset = across.xyz * place.x + down.xyz * place.y +
                          cell_plane(s, CELL_TWIST).xyz * (place.x * place.y);
    precise vec3 wander = WANDERS != 0 ? wander_of(p.who) : vec3(0.0);
    precise vec3 close = cell.close + offset + wander * across.w;
    precise vec3 back = cell.open + offset + wander * down.w - close;

    // The grains share out the cell's streak, so that each covers only a few pixels.
    precise float share = 2.0 * reciprocal(float(GRAIN_COUNT));
    p.close = close + back * (place.z * (1.0 - share));
    p.open = p.close + back * share;
    p.size *= reciprocal(float(SIDE));
#if UNLIKE_GRAINS
    precise vec4 flight = cell_plane(s, CELL_FLIGHT);
    precise vec2 factors = flight_factors(p.who, flight.y, flight.z);
    p.size *= factors.x;
    p.color.a *= factors.y;
#endif
    return p;
}

particle cell_or_grain(uint id)
{
    uint slot = id - seating.x, count = seating.z;
#if EVERY_GRAIN
    seat s = seat(slot / GRAIN_COUNT, count, seating.y + slot / GRAIN_COUNT);
    return grain_particle(s, cell_particle(s), slot % GRAIN_COUNT);
#else
    bool whole = slot < count;
    uint number = whole ? 0u : slot - count;
    uint place = min(seating.w + number / GRAIN_COUNT, count - 1u);
    uvec2 queued = fetch(cell_window, cells, CELL_QUEUES * count + place).xy;
    uint index =
        whole ? slot : (morph.split.landing != 0u ? queued.y : queued.x) % (1u << INDEX_BITS);
    seat s = seat(index, count, seating.y + index);
    precise particle p = cell_particle(s);
    if (whole)
        p.alive = p.alive && cell_plane(s, CELL_FLIGHT).w == 0.0;
    else
        p = grain_particle(s, p, number % GRAIN_COUNT);
    return p;
#endif
}
