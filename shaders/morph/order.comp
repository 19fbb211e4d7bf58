// Works out, once for a transition, when each particle leaves and when it turns for home.
#include "pair.glsl"

float lattice_noise(vec2 position, uint seed)
{
    precise vec2 corner = floor(position);
    uvec2 cell = uvec2(ivec2(corner));
    uint top = hash(cell.y ^ seed) + cell.x, bottom = hash((cell.y + 1u) ^ seed) + cell.x;
    precise float across = smoothed(position.x - corner.x);
    precise float noise = lerp(lerp(share_of(hash(top)), share_of(hash(top + 1u)), across),
                               lerp(share_of(hash(bottom)), share_of(hash(bottom + 1u)), across),
                               smoothed(position.y - corner.y));
    return noise;
}

// Clouds from 0 to 1. Each octave's lattice is turned, so that no grid shows.
float cloud_noise(vec2 position, float scale, uint seed)
{
    precise vec2 at = clamp(position * scale, -1e5, 1e5);
    precise float sum = 0.0, weight = 0.85;
    for (uint i = 0u; i < 4u; i++) {
        at = vec2(1.72 * at.x + 1.29 * at.y, 1.72 * at.y - 1.29 * at.x) + 0.37;
        sum += weight * (lattice_noise(at, hash(seed + i)) - 0.5);
        weight *= 0.5;
    }
    precise float noise = saturate(0.5 + sum);
    return noise;
}

// The mask is stretched over the frame.
float mask_level(order_block order, vec2 home)
{
    precise float last = float(MASK_SIDE - 1u);
    precise vec2 at = clamp((home * order.mask_scale + 0.5) * float(MASK_SIDE) - 0.5, 0.0, last);
    precise vec2 corner = min(floor(at), last - 1.0), share = at - corner;
    uint index = order.mask + uint(corner.y) * MASK_SIDE + uint(corner.x);
    return lerp(
        lerp(table_floats(index).x, table_floats(index + 1u).x, share.x),
        lerp(table_floats(index + MASK_SIDE).x, table_floats(index + MASK_SIDE + 1u).x, share.x),
        share.y);
}

#if MODELS
#include "order_model.glsl"
#endif

// The share of a scatter or a gather that passes before this particle's turn.
float order_turn(int which, order_block order, vec3 point, vec3 encoded_color, uint key)
{
    precise vec2 home = point.xy;
    int by = ORDERS[which];
    uint seed = layer.sources[0].seed + 16u * uint(which);
    precise float chance = random(key, RANDOM_ORDER + which);
    precise vec2 arm = home - order.center;
    precise float place = chance;
    if (by == ORDER_DIRECTION)
        place = (inner(home, order.direction) - order.offset) * order.scale;
    else if (by == ORDER_RADIUS)
        place = root(inner(arm, arm)) * order.scale;
    else if (by == ORDER_BRIGHTNESS)
        place = inner(encoded_color, vec3(0.2126, 0.7152, 0.0722));
    else if (by == ORDER_NOISE)
        place = cloud_noise(home, 0.9, seed);
    else if (by == ORDER_MASK)
        place = mask_level(order, home);
    precise float noise = cloud_noise(home, order.detail, seed + 8u);
#if MODELS
    if (is_on_model(which)) {
        place = solid_place(by, order, point, seed, place);
        noise = solid_noise(point, order.detail, seed + 8u);
    }
#endif
    place = order.reverse != 0u ? 1.0 - saturate(place) : saturate(place);

    // Neighbours that leave a little apart string out along the flow, which draws it in fibres.
    precise float rough = lerp(noise, chance, order.fray);
    precise float turn = lerp(place, rough, order.ragged) * order.stagger;
    return turn;
}

// Of leaving and of landing, out of 65536, for a point within a cell.
uvec2 turns_at(uvec4 pair, vec2 within, uint key)
{
    precise vec3 from = home_point(0, pair.x, within);
    precise vec3 to = home_point(1, pair.y, within);
    precise vec2 turns =
        65536.0 * vec2(order_turn(0, morph.leave, from, from_bytes(pair.z).rgb, key),
                       order_turn(1, morph.land, to, from_bytes(pair.w).rgb, key));
    return uvec2(ivec2(turns));
}

void main()
{
    uint index = gl_GlobalInvocationID.x;
    if (index >= chunk.y)
        return;
    uvec4 pair = cells[CELL_PAIR * chunk.y + index];
    HOMES_START(chunk.y, index);
    uint key = cell_subject(chunk.x + index).key;
#if GRAINS
    // Neighbours agree on the corners that they share, so the sheet doesn't tear at the front. A
    // cell leaves with its first corner, and lands with its last.
    uvec2 turns = uvec2(0xffffu, 0u);
    for (uint corner = 0u; corner < 4u; corner++) {
        uvec2 own = turns_at(pair, corner_of(corner), key);
        cells[(CELL_CORNERS + corner) * chunk.y + index].w = own.x | own.y << 16;
        turns = uvec2(min(turns.x, own.x), max(turns.y, own.y));
    }
#else
    uvec2 turns = turns_at(pair, MIDDLE, key);
#endif
    cells[CELL_STATE * chunk.y + index].w = turns.x | turns.y << 16;
}
