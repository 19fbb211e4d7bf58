// The light that reaches a particle from the scene's lights. Part of particle.glsl.
#include "grid.glsl"

layout(binding = TEXTURE_SURROUND) uniform highp usampler2DArray surround_texture;
layout(binding = TEXTURE_LAMPS) uniform highp usampler2DArray lamp_textures[LAMPS];

// A dense skin would shadow itself within a cell, so its depth is read this many nearer the light.
const float SHADOW_BIAS = 2.0;
const float SHADOW_BLUR = 1.5; // cells

precise vec3 received[LAMPS], received_ambient;
precise float lit_share; // a picture at rest keeps its own colours

// Light that has been scattered once or twice goes deeper, and takes the medium's colour each time.
// `through` is the share of each kind that gets here.
vec3 scattered(vec3 through, vec3 albedo, float phase)
{
    precise vec3 kept = albedo * lights.scatter;
    precise vec3 light = through.x * phase + kept * ((through.y - through.x) * (0.5 + 0.5 * phase) +
                                                     kept * (through.z - through.y));
    return light;
}

// Henyey and Greenstein's, with a mean of 1.
float phase_toward(vec3 light, vec3 ray)
{
    precise float g = lights.anisotropy;
    precise float nearness = inverse_root(1.0 + g * g - 2.0 * g * inner(light, ray));
    precise float phase = (1.0 - g * g) * nearness * nearness * nearness;
    return phase;
}

// Where light is read for a particle. A surface would shadow itself, so it is read from some cells
// off it, and without the jitter that would show there as grain.
vec3 shadow_place(grid_block grid, vec3 position, vec3 jitter, float cells)
{
    precise vec3 slope;
#if SURFACED
    precise float scale = root(inner(grid.rows[0].xyz, grid.rows[0].xyz));
    precise vec3 lifted =
        position +
        surface_outward * (cells * safe_reciprocal(0.5 * BOX_SHARE * grid.size.x * scale));
    precise vec3 place = grid_place(grid, lifted, slope) + jitter * (1.0 - surface_share);
#else
    precise vec3 place = grid_place(grid, position, slope) + jitter;
#endif
    return place;
}

vec3 lamp_light(highp usampler2DArray cells, lamp_block lamp, vec3 position, vec3 jitter, vec3 ray,
                vec3 albedo)
{
    precise vec3 blur = jitter * vec3(SHADOW_BLUR, SHADOW_BLUR, 1.0);
    precise vec3 place = shadow_place(lamp.grid, position, blur, 3.5);
    place.z -= SHADOW_BIAS;
    precise float level = grid_read(cells, lamp.grid.size, place);
    precise float depth = max(level * level - ROOT_OFFSET, 0.0) * saturate(place.z + 0.5);
    precise vec3 through = vec3(power_of_two(-0.090168440 * depth));
    through.y *= through.y;
    through.y *= through.y;
    through.x = through.y * through.y * (through.y * through.y);
    precise vec3 light = lamp.color * scattered(through, albedo, phase_toward(lamp.toward, ray));
    return light;
}

void lighting_start(particle p, vec3 seen)
{
    precise vec3 albedo = min(p.color.rgb, 1.0), ray = unit(seen);
#if SURFACED
    surface_start(p, seen);
#endif
    // Many particles share a pixel, so this rounds off the cells' corners.
    precise vec3 jitter = random_shares(p.who.key, RANDOM_SHADOW) - 0.5;
#define RECEIVE(i)                                                                                 \
    received[i] = lamp_light(lamp_textures[i], lights.lamps[i], p.close, jitter, ray, albedo)
    RECEIVE(0);
#if LAMPS > 1
    RECEIVE(1);
#endif
#if LAMPS > 2
    RECEIVE(2);
#endif
#if LAMPS > 3
    RECEIVE(3);
#endif
    received_ambient = vec3(0.0);
#if AMBIENT
    precise vec3 place = shadow_place(lights.surround, p.close, jitter, 2.5);
    precise float open = grid_read(surround_texture, lights.surround.size, place);
    received_ambient =
        lights.ambient * scattered(vec3(open, root(open), root(root(open))), albedo, 1.0);
#endif
    lit_share = saturate(0.25 * p.loose + 4.0 * p.adrift);
#if NORMALS
    lit_share = max(lit_share, p.modelled);
#endif
}

// Only what has faces that turn is shaded by them.
vec3 lighting(vec3 normal)
{
    precise vec3 light = received_ambient, facing = unit(normal);
    for (int i = 0; i < LAMPS; i++) {
#if SURFACED
        light += received[i] * surface_shade(lights.lamps[i].toward);
#else
        precise float cosine = inner(facing, lights.lamps[i].toward);
        light += received[i] * (SHAPE == SHAPE_CUBE   ? max(cosine, 0.0)
                                : SPIN == SPIN_TUMBLE ? abs(cosine)
                                                      : 1.0);
#endif
    }
    return lerp(vec3(1.0), light, lit_share);
}
