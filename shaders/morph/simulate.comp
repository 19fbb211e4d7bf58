// Steps a chunk of a morph, with the state in registers, and leaves each particle ready to draw.
#include "curl.glsl"
#include "pair.glsl"

const float STEP = 0.016666667;

struct journey {
    vec3 from, to;
    vec3 wander;
    float leaves, pace;     // when it starts to move, and 1 over the time to reach full speed
    float turns, turn_pace; // when it turns for home, and 1 over the time that takes
};

#if CLASSIC

const uint LANDING_STEPS = 6u;

vec3 stepped(journey j, vec3 position, uint number)
{
    precise float time = float(number) * STEP;
    precise vec3 scattered = position + curl(0, position, time) * STEP;
    uint left = morph.step_count - number;
    precise vec3 gathered = position + (j.to - position) * morph.pull;
    precise float short_by = float(left - 1u) * reciprocal(float(max(left, 1u)));
    if (left <= LANDING_STEPS)
        gathered = lerp(j.to, gathered, short_by);
    return number >= morph.step_count     ? position
           : number < morph.scatter_steps ? scattered
                                          : gathered;
}

float homing(journey j, float time)
{
    return 0.0;
}

#else

vec3 stepped(journey j, vec3 position, uint number)
{
    precise float time = (float(number) + 0.5) * STEP;
    precise vec3 arm = position - vec3(morph.center, 0.0);
    precise vec3 velocity = curl(0, position, time) + morph.wind + j.wander;
    velocity += arm * (morph.burst * inverse_root(inner(arm, arm) + 0.0025));
    // A turn by a whole step at once, where a push along the tangent would spiral outward.
    precise float share = smoothed((time - j.leaves) * j.pace) * STEP;
    precise vec3 moved = position + velocity * share;
    if (morph.vortex != 0.0)
        moved += turned(arm, vec3(0.0, 0.0, 1.0), circle(morph.vortex * share)) - arm;
    return moved;
}

// How much of the way from the flow to its new home a particle is. Its speed and acceleration are
// zero at both ends.
float homing(journey j, float time)
{
    precise float t = saturate((time - j.turns) * j.turn_pace);
    precise float share = t * t * t * (10.0 + t * (6.0 * t - 15.0));
    return morph.to_none != 0u ? 0.0 : share;
}

#endif

journey journey_of(uvec4 pair, uint turns, uint key)
{
    precise journey j;
    j.from = cell_center(morph.from_grid, pair.x);
    j.to = cell_center(morph.to_grid, pair.y);
#if CLASSIC
    j.wander = vec3(0.0);
    j.leaves = j.pace = j.turns = j.turn_pace = 0.0;
#else
    // Most wander little, which keeps filaments sharp inside a haze.
    precise float reach = random(key, RANDOM_DIFFUSION + 2);
    j.wander = random_direction(key, RANDOM_DIFFUSION, -1.0) *
               (morph.diffusion * 2.6 * reach * reach * reach);
    j.leaves = morph.scatter * (float(int(turns & 0xffffu)) * 1.5258789e-5);
    j.pace =
        reciprocal(0.6 * (1.0 - morph.leave.stagger) * morph.scatter + 0.1 * morph.gather + STEP);
    j.turns = morph.scatter + morph.gather * (float(int(turns >> 16)) * 1.5258789e-5);
    j.turn_pace = safe_reciprocal((1.0 - morph.land.stagger) * morph.gather);
#endif
    return j;
}

// How far the colour has changed.
float crossfade(journey j)
{
    if (morph.crossfade >= 0.0)
        return morph.crossfade;
    if (morph.to_none != 0u && morph.gather == 0.0)
        return 0.0;
    if (CLASSIC != 0 || morph.progress == 1.0)
        return morph.progress;
    precise float lands = j.turns + (1.0 - morph.land.stagger) * morph.gather;
    precise float flight = (morph.close_time - j.leaves) * safe_reciprocal(lands - j.leaves);
    precise float share = morph.from_none != 0u ? (morph.close_time - j.turns) * j.turn_pace * 2.5
                          : morph.to_none != 0u ? (flight - 0.25) * 1.3333334
                                                : (flight - 0.3) * 2.5;
    return smoothed(share);
}

void main()
{
    curl_start();
    uint index = min(gl_GlobalInvocationID.x, chunk.y - 1u);
    uvec4 pair = cells[CELL_PAIR * chunk.y + index];
    uvec4 stored = cells[CELL_STATE * chunk.y + index];
    precise journey j = journey_of(pair, stored.w, cell_key(index));

    precise vec3 position = morph.first_step > 0u ? uintBitsToFloat(stored.xyz) : j.from;
    precise vec3 state = position, open = position, close = position;
    uint end = morph.close_step + uint(morph.close_share > 0.0);
    for (uint number = morph.first_step; number < end; number++) {
        precise vec3 next = stepped(j, position, number);
        state = number < morph.last_step ? next : state;
        if (number <= morph.open_step)
            open = number < morph.open_step ? next : lerp(position, next, morph.open_share);
        close = number < morph.close_step ? next : lerp(position, next, morph.close_share);
        position = next;
    }

    precise float home = morph.landed != 0u ? 1.0 : homing(j, morph.close_time);
    precise float was_home = morph.landed != 0u ? 1.0 : homing(j, morph.open_time);
    close = home == 1.0 ? j.to : lerp(close, j.to, home);
    open = was_home == 1.0 ? j.to : lerp(open, j.to, was_home);

    precise float t = crossfade(j);
    precise vec4 color = lerp(decoded(from_bytes(pair.z)), decoded(from_bytes(pair.w)), t);
    precise float cell =
        lerp(morph.from_grid.z, morph.to_grid.z, CLASSIC != 0 ? morph.progress : home);

    precise vec3 left = close - j.from, remaining = close - j.to;
    precise float away = root(min(inner(left, left), inner(remaining, remaining)));
    precise float far = smoothed(away * 12.0);
    precise float size = (layer.sized != 0u ? 1.0 : cell) * lerp(1.0, morph.flight_size, far);
    precise float clear = saturate(away * 0.5 * reciprocal(cell));
    precise float loose = clear * (2.0 - clear) * (1.0 + smoothed(away * 5.0));
    color.a *= lerp(1.0, morph.flight_opacity, far);

    // Spare threads leave only now, since a branch slows llvmpipe's reads of uniforms.
    if (gl_GlobalInvocationID.x >= chunk.y)
        return;
    cells[CELL_STATE * chunk.y + index].xyz = floatBitsToUint(state);
    cells[CELL_CLOSE * chunk.y + index] = floatBitsToUint(vec4(close, size));
    cells[CELL_OPEN * chunk.y + index] = floatBitsToUint(vec4(open, loose));
    cells[CELL_COLOR * chunk.y + index] = floatBitsToUint(color);
}
