// A morph's particle, from what simulate.comp left for its cell.
#include "morphing.glsl"

// Where a cell is kept.
struct seat {
    uint index, stride; // in its chunk's planes
    uint id;
};

#if RASTER
layout(location = 0) in vec4 cell_planes_0;
layout(location = 1) in vec4 cell_planes_1;
layout(location = 2) in vec4 cell_planes_2;

vec4 cell_plane(seat s, uint plane)
{
    return plane == CELL_CLOSE ? cell_planes_0 : plane == CELL_OPEN ? cell_planes_1 : cell_planes_2;
}
#else
layout(std430, binding = STORAGE_CELLS) readonly buffer cell_storage
{
    uvec4 cells[];
};

vec4 cell_plane(seat s, uint plane)
{
    return uintBitsToFloat(fetch(cell_window, cells, plane * s.stride + s.index));
}
#endif

// Tells formulas of a cell, and moves it by its offset.
void know_cell(seat s, vec4 color, precise inout particle p)
{
#if FORMULAS && !RASTER
    HOMES_START(s.stride, s.index);
    uvec2 pair = fetch(cell_window, cells, CELL_PAIR * s.stride + s.index).xy;
    known[0].home = lerp(home_point(0, pair.x, vec2(0.5)), home_point(1, pair.y, vec2(0.5)),
                         smoothed(morph.progress));
#endif
    known[0].life = morph.scatter + morph.gather;
    known[0].picture = encoded(color.rgb);
    know_flight(0, morph.open_time, p.open);
    known[0].progress = morph.progress;
    if (HAS(TRAITS, 0, TRAIT_OFFSET))
        p.open = with_offset(0, p.who, layer.key_times.y, true);
    known[0].age = morph.close_time;
    known[0].position = p.close;
    if (HAS(TRAITS, 0, TRAIT_OFFSET))
        p.close = with_offset(0, p.who, layer.key_times.x, false);
}

particle cell_particle(seat s)
{
    precise vec4 close = cell_plane(s, CELL_CLOSE), open = cell_plane(s, CELL_OPEN);
    precise vec4 color = cell_plane(s, CELL_COLOR);
    precise particle p;
    p.who = cell_subject(s.id);
    p.close = close.xyz;
    p.open = open.xyz;
    know_cell(s, color, p);
    p.size = close.w * (layer.sized != 0u ? value_number(0, VALUE_SIZE, p.who) : 1.0);
    p.color = color * value_color(0, p.who);
    p.color.a *= value_number(0, VALUE_OPACITY, p.who);
#if TINTED
    precise vec4 tint = cell_plane(s, CELL_TINT);
    precise vec3 glow = tint.rgb * cell_plane(s, CELL_FLIGHT).x;
    p.color.rgb = lerp(p.color.rgb, tint.rgb, tint.a);
#if GLOWS
    p.glow = glow;
#else
    p.color.rgb += glow;
#endif
#endif
#if NORMALS && MODELS
    precise vec4 normal = cell_plane(s, CELL_MODEL + MODEL_NORMAL);
    p.normal = normal.xyz;
    p.modelled = normal.w;
    p.gloss = morph.gloss;
#endif
    p.alive = color.a > 0.0;
    p.age = morph.close_time;
    p.progress = morph.progress;
    p.loose = min(open.w, 1.0);
    p.adrift = open.w - p.loose;
    p.segment = false;
    p.fading = 0.0;
    return p;
}

#if GRAINS && !RASTER
#include "grain.glsl"
#endif

particle particle_at(uint id)
{
#if GRAINS && !RASTER
    return cell_or_grain(id);
#else
    return cell_particle(seat(id - chunk.x, chunk.y, id));
#endif
}
