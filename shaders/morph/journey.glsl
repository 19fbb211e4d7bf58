// A point's way from one picture to the next: when it leaves and lands, its steps, and its colour.
#include "curl.glsl"
#include "pair.glsl"

const float STEP = 0.016666667;

// The uniforms that each step reads, copied for llvmpipe as the curl's waves are.
precise vec3 wind, center, marks; // the last of those: the steps to keep, to open and to close at
precise float burst, vortex, open_share, close_share;

// To be called before any branch.
void journeys_start()
{
    wind = morph.wind + 0.0;
    center = vec3(morph.center, 0.0) + 0.0;
    marks = vec3(morph.last_step, morph.open_step, morph.close_step);
    burst = morph.burst + 0.0;
    vortex = morph.vortex + 0.0;
    open_share = morph.open_share + 0.0;
    close_share = morph.close_share + 0.0;
}

struct journey {
    vec3 from, to;
    vec3 wander;            // a velocity, or in the classic motion one push
    float leaves, pace;     // when it starts to move, and 1 over the time to reach full speed
    float turns, turn_pace; // when it turns for home, and 1 over the time that takes
};

#if CLASSIC

const uint LANDING_STEPS = 6u;

vec3 stepped(journey j, vec3 position, uint number)
{
    precise float time = float(number) * STEP;
    precise vec3 scattered = position + curl(0, position, time) * STEP;
    scattered += number == 0u ? j.wander : vec3(0.0);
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

vec3 jitter_of(subject who)
{
    precise vec3 push =
        (vec3(random(who.key, RANDOM_DIFFUSION), random(who.key, RANDOM_DIFFUSION + 1),
              random(who.key, RANDOM_DIFFUSION + 2)) -
         0.5) *
        (morph.jitter * morph.from_grid.z);
    return push;
}

#else

vec3 stepped(journey j, vec3 position, uint number)
{
    precise float time = (float(number) + 0.5) * STEP;
    precise vec3 arm = position - center;
    precise vec3 velocity = curl(0, position, time) + wind + j.wander;
    velocity += arm * (burst * inverse_root(inner(arm, arm) + 0.0025));
    // A turn by a whole step at once, where a push along the tangent would spiral outward.
    precise float share = smoothed((time - j.leaves) * j.pace) * STEP;
    precise vec3 moved = position + velocity * share;
    if (vortex != 0.0)
        moved += turned(arm, vec3(0.0, 0.0, 1.0), circle(vortex * share)) - arm;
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

// Of a point within a cell.
journey journey_of(uvec4 pair, vec2 within, uint turns)
{
    precise journey j;
    j.from = home_point(0, pair.x, within);
    j.to = home_point(1, pair.y, within);
    j.wander = vec3(0.0);
#if CLASSIC
    j.leaves = j.pace = j.turns = j.turn_pace = 0.0;
#else
    j.leaves = morph.scatter * (float(int(turns & 0xffffu)) * 1.5258789e-5);
    j.pace =
        reciprocal(0.6 * (1.0 - morph.leave.stagger) * morph.scatter + 0.1 * morph.gather + STEP);
    j.turns = morph.scatter + morph.gather * (float(int(turns >> 16)) * 1.5258789e-5);
    if (morph.even != 0u && morph.from_none != 0u)
        j.leaves = j.turns - morph.scatter;
    else if (morph.even != 0u)
        j.turns = j.leaves + morph.land.stagger * morph.gather;
    j.turn_pace = safe_reciprocal((1.0 - morph.land.stagger) * morph.gather);
#endif
    return j;
}

float landing_time(journey j)
{
    precise float lands = j.turns + (1.0 - morph.land.stagger) * morph.gather;
    return lands;
}

// From 0 as it leaves, or is born, to 1 as it lands or dies. It runs on beyond both.
float flight_share(journey j)
{
    precise float share = morph.from_none != 0u ? (morph.close_time - j.turns) * j.turn_pace
                                                : (morph.close_time - j.leaves) *
                                                      safe_reciprocal(landing_time(j) - j.leaves);
    return share;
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
    precise float flight = flight_share(j);
    precise float share = morph.from_none != 0u ? flight * 2.5
                          : morph.to_none != 0u ? (flight - 0.25) * 1.3333334
                                                : (flight - 0.3) * 2.5;
    return smoothed(share);
}

// The pictures' own colour, which a cell's grains share. Linear, with straight alpha.
vec4 cell_color(uvec4 pair, journey j)
{
    return lerp(decoded(from_bytes(pair.z)), decoded(from_bytes(pair.w)), crossfade(j));
}

struct course {
    vec3 state;       // in the flow at the last step
    vec3 open, close; // on the way home, at each end of the shutter
};

float homed(journey j, float time)
{
    return morph.landed != 0u ? 1.0 : homing(j, time);
}

// Takes some steps from a position.
course travelled(journey j, vec3 start, uint first, uint end)
{
    precise vec3 position = start;
    precise course c = course(position, position, position);
    uint number = first;
    if (first < end) {
        do {
            precise vec3 next = stepped(j, position, number);
            bvec3 before = lessThan(vec3(number), marks);
            c.state = before.x ? next : c.state;
            if (float(number) <= marks.y)
                c.open = before.y ? next : lerp(position, next, open_share);
            c.close = before.z ? next : lerp(position, next, close_share);
            position = next;
        } while (++number < end);
    }
    precise float home = homed(j, morph.close_time), was_home = homed(j, morph.open_time);
    c.close = home == 1.0 ? j.to : lerp(c.close, j.to, home);
    c.open = was_home == 1.0 ? j.to : lerp(c.open, j.to, was_home);
    return c;
}
