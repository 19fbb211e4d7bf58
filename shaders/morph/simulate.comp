// Steps a chunk of a morph, with the state in registers, and leaves each cell ready to draw.
#define WHOLE_GROUPS
#include "journey.glsl"
#if GRAINS
#include "patch.glsl"
#endif

// Colour and glow fade out only this near to a home, so that a front is sharp.
const float NEAR_HOME = 0.004;

void store(uint plane, uint index, vec4 value)
{
    cells[plane * chunk.y + index] = floatBitsToUint(value);
}

void main()
{
    curl_start();
    journeys_start();
    uint index = min(gl_GlobalInvocationID.x, chunk.y - 1u);
    bool spare = gl_GlobalInvocationID.x >= chunk.y;
    uvec4 pair = fetch(cell_window, cells, CELL_PAIR * chunk.y + index);
    uvec4 stored = fetch(cell_window, cells, CELL_STATE * chunk.y + index);
    HOMES_START(chunk.y, index);
    precise subject who = cell_subject(chunk.x + index);
    precise journey j = journey_of(pair, MIDDLE, stored.w);
    uint end = morph.close_step + uint(morph.close_share > 0.0);

#if GRAINS
    precise sheet c = sheet_of(j, pair, stored.w, index, end, spare);
    precise float strayed = c.wandered.x * morph.diffusion, split = float(c.split);
#else
#if CLASSIC
    j.wander = jitter_of(who);
#else
    j.wander = wander_of(who);
#endif
    precise vec3 start = morph.first_step > 0u ? uintBitsToFloat(stored.xyz) : j.from;
    precise course c = travelled(j, start, morph.first_step, end);
    precise float strayed = 0.0, split = 0.0;
#endif

    precise vec4 color = cell_color(pair, j);
    precise float cell = lerp(home_size(0, pair.x), home_size(1, pair.y),
                              CLASSIC != 0 ? morph.progress : homed(j, morph.close_time));
    precise vec3 left = c.close - j.from, remaining = c.close - j.to;
    precise float away = root(min(inner(left, left), inner(remaining, remaining))) + strayed;
    precise float far = smoothed(away * 12.0), flight = saturate(flight_share(j));
    flight = morph.mirrored != 0u ? 1.0 - flight : flight;
    precise vec2 factors = UNLIKE_GRAINS != 0 ? vec2(1.0) : flight_factors(who, flight, far);
    precise float size = (layer.sized != 0u ? 1.0 : cell) * factors.x;
    precise float clear = saturate(away * 0.5 * reciprocal(cell));
    precise float loose = clear * (2.0 - clear) * (1.0 + smoothed(away * 5.0));
    color.a *= factors.y;
#if MODELS
    precise float changed = crossfade(j);
    precise vec4 normal = lerp(vec4(home_normal(0), float(is_on_model(0))),
                               vec4(home_normal(1), float(is_on_model(1))), changed);
    // A model's points overlap, to close its surface. Dust has no need to.
    size *= layer.sized != 0u ? 1.0 : 1.0 - 0.55 * normal.w * smoothed(away * 50.0);
    normal.xyz *= 1.0 - 0.3 * far; // and it catches some light from every side
#endif
#if TINTED || GRAINS
    // A video's cell stops playing before it is seen to move, and bare it would look like a tear.
    precise float stale =
        smoothed((morph.close_time - j.leaves) * morph.tint_pace) * smoothed(2.0 - 8.0 * flight);
    precise float gone = max(smoothed(away * reciprocal(NEAR_HOME)), stale);
    precise vec4 tint = value_color_curve(flight) * vec4(1.0, 1.0, 1.0, gone);
    precise float glow =
        value_number(0, VALUE_FLIGHT_GLOW, subject(who.key, who.id, flight)) * gone;
#endif

    // Spare threads leave only now, since a branch slows llvmpipe's reads of uniforms.
    if (spare)
        return;
    store(CELL_CLOSE, index, vec4(c.close, size));
    store(CELL_OPEN, index, vec4(c.open, loose));
    store(CELL_COLOR, index, color);
#if MODELS
    store(CELL_MODEL + MODEL_NORMAL, index, normal);
#endif
#if TINTED || GRAINS
    store(CELL_TINT, index, tint);
    store(CELL_FLIGHT, index, vec4(glow, flight, far, split));
#endif
#if GRAINS
    store(CELL_ACROSS, index, vec4(c.across, c.wandered.x));
    store(CELL_DOWN, index, vec4(c.down, c.wandered.y));
    store(CELL_TWIST, index, vec4(c.twist, 0.0));
#else
    cells[CELL_STATE * chunk.y + index].xyz = floatBitsToUint(c.state);
#endif
}
