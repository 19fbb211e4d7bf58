// A morph's particle, from what simulate.comp left for it.
#include "morphing.glsl"

#if RASTER
layout(location = 0) in vec4 cell_close;
layout(location = 1) in vec4 cell_open;
layout(location = 2) in vec4 cell_color;
#else
layout(std430, binding = STORAGE_CELLS) readonly buffer cell_storage
{
    vec4 cells[];
};
#endif

particle particle_at(uint id)
{
#if !RASTER
    uint index = id - chunk.x;
    precise vec4 cell_close = cells[CELL_CLOSE * chunk.y + index];
    precise vec4 cell_open = cells[CELL_OPEN * chunk.y + index];
    precise vec4 cell_color = cells[CELL_COLOR * chunk.y + index];
#endif
    precise particle p;
    p.who = subject(hash(hash(id) ^ layer.sources[0].seed), id, 0.0);
    p.close = cell_close.xyz;
    p.open = cell_open.xyz;
    p.size = cell_close.w * (layer.sized != 0u ? value_number(0, VALUE_SIZE, p.who) : 1.0);
    p.color = cell_color * value_color(0, p.who);
    p.color.a *= value_number(0, VALUE_OPACITY, p.who);
    p.alive = cell_color.a > 0.0;
    p.age = morph.close_time;
    p.progress = morph.progress;
    p.loose = min(cell_open.w, 1.0);
    p.adrift = cell_open.w - p.loose;
    p.segment = false;
    p.fading = 0.0;
    return p;
}
