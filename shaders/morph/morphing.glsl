// A morph's own uniforms, and what its cells and grains draw.
#include "morph_layout.h"
#include "values.glsl"
#include "window.glsl"

layout(std140, binding = UNIFORMS_SYSTEM) uniform morph_uniforms
{
    morph_block morph;
};

subject cell_subject(uint id)
{
    return subject(hash(hash(id) ^ layer.sources[0].seed), id, 0.0);
}

#include "homes.glsl"

// Most wander little, which keeps filaments sharp inside a haze.
vec3 wander_of(subject who)
{
    precise float reach = random(who.key, RANDOM_DIFFUSION + 2);
    precise vec3 velocity = random_direction(who.key, RANDOM_DIFFUSION, -1.0) *
                            (value_number(0, VALUE_DIFFUSION, who) * 2.6 * reach * reach * reach);
    return velocity;
}

// The factors for size and opacity at a share of the flight. They fade out near a home.
vec2 flight_factors(subject who, float flight, float far)
{
    precise subject flying = subject(who.key, who.id, flight);
    return vec2(lerp(1.0, value_number(0, VALUE_FLIGHT_SIZE, flying), far),
                lerp(1.0, value_number(0, VALUE_FLIGHT_OPACITY, flying), far));
}
