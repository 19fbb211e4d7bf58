// Where a life is at any age, with nothing stored: flight under drag, then the floor, then the
// orbit, then turbulence.
#include "curl.glsl"
#include "schedule.glsl"

struct forces {
    vec3 push; // the acceleration, and the wind's pull
    float drag;
    float orbit; // turns a second
};

// After a time, a particle has moved by velocity * x + push * y.
vec2 flight(int level, float drag, float time)
{
    precise vec2 reach = vec2(time, time * time * 0.5);
    if (HAS(TRAITS, level, TRAIT_DRAG)) {
        // The closed form cancels itself out for slight drag, where a series is exact enough.
        precise float z = drag * time, w = min(z, 0.5);
        precise float series = 0.0083333333 - w * (0.0013888889 - w * 0.00019841270);
        series = time * time * (0.5 - w * (0.16666667 - w * (0.041666667 - w * series)));
        precise float lag = safe_reciprocal(drag);
        precise float coast = (1.0 - power_of_two(-1.4426950 * z)) * lag;
        reach = z < 0.5 ? vec2(time - drag * series, series) : vec2(coast, (time - coast) * lag);
    }
    return reach;
}

vec3 flown(int level, vec3 position, vec3 velocity, forces f, float time)
{
    precise vec2 reach = flight(level, f.drag, time);
    precise vec3 moved = position + velocity * reach.x + f.push * reach.y;
    return moved;
}

#if FLOOR
const int MOST_BOUNCES = 128;

// The last moment up to a limit at which a particle is above the floor, or has not yet turned
// upward from a fall. Bisecting the float's bits makes the answer as fine as a float can be.
float last_above(int level, float height, float speed, forces f, float limit)
{
    int early = floatBitsToInt(1e-7), late = floatBitsToInt(max(limit, 1e-7)) + 1;
    while (late - early > 1) {
        int middle = early + ((late - early) >> 1);
        precise vec2 reach = flight(level, f.drag, intBitsToFloat(middle));
        precise float above = height + speed * reach.x + f.push.y * reach.y;
        precise float rising = speed + (f.push.y - f.drag * speed) * reach.x;
        bool before = above > 0.0 && !(f.push.y > 0.0 && rising > 0.0);
        early = before ? middle : early;
        late = before ? late : middle;
    }
    return intBitsToFloat(early);
}

vec3 bounced(int level, life l, forces f, float age, precise out float first_contact)
{
    precise vec3 position = l.origin, velocity = l.velocity;
    position.y = max(position.y - SOURCE.floor_height, 0.0);
    precise float left = age;
    first_contact = age;
    bool resting = false;
    for (int i = 0; i < MOST_BOUNCES; i++) {
        precise float time = last_above(level, position.y, velocity.y, f, left);
        precise vec2 reach = flight(level, f.drag, time);
        precise vec3 contact = position + velocity * reach.x + f.push * reach.y;
        precise vec3 arrival = velocity + (f.push - f.drag * velocity) * reach.x;
        precise float graze = 1e-4 * position.y + 1e-6;
        if (time >= left || (f.push.y > 0.0 && (velocity.y >= 0.0 || contact.y > graze)))
            break;
        first_contact = i == 0 ? time : first_contact;
        left -= time;
        position = vec3(contact.x, 0.0, contact.z);
        velocity = arrival * vec3(SOURCE.floor_keep, -SOURCE.floor_bounce, SOURCE.floor_keep);
        precise float least_hop = -0.0005 * f.push.y;
        resting = velocity.y <= least_hop || i == MOST_BOUNCES - 1;
        if (resting)
            break;
    }
    // The endless small bounces that would follow take all the speed, if they take any.
    position = flown(level, position, velocity, f, resting && SOURCE.floor_keep < 1.0 ? 0.0 : left);
    position.y = SOURCE.floor_height + (resting ? 0.0 : max(position.y, 0.0));
    return position;
}
#endif

vec3 orbited(int level, vec3 position, forces f, float age)
{
    if (!HAS(TRAITS, level, TRAIT_ORBIT))
        return position;
    precise vec3 arm = position - SOURCE.orbit_center;
    precise vec3 moved =
        SOURCE.orbit_center + turned(arm, SOURCE.orbit_axis, circle(f.orbit * age));
    return moved;
}

forces life_forces(int level, life l)
{
    precise forces f = forces(value_vector(level, VALUE_ACCELERATION, l.who), 0.0, 0.0);
    if (HAS(TRAITS, level, TRAIT_DRAG)) {
        f.drag = value_number(level, VALUE_DRAG, l.who);
        f.push += SOURCE.wind * f.drag;
    }
    if (HAS(TRAITS, level, TRAIT_ORBIT)) {
        precise vec3 offset = l.origin - SOURCE.orbit_center,
                     arm = outer(offset, SOURCE.orbit_axis);
        f.orbit = value_number(level, VALUE_ORBIT, l.who) *
                  reciprocal(1.0 + SOURCE.orbit_falloff * root(inner(arm, arm)));
    }
    return f;
}

struct path {
    vec3 first, second;
};

// The field carries a particle in a few long steps, of one length for the whole source so that
// neighbours stay together in filaments. Each step's push is eased in over two, to round corners.
path drifted(int level, life l, forces f, vec2 ages)
{
    precise vec2 steps = ages * SOURCE.turbulence_rate;
    precise float step_time = SOURCE.turbulence_step + 0.0; // as in curl_wave
    precise vec3 drift = vec3(0.0);
    precise path moved = path(drift, drift);
    for (int i = 0; i <= TURBULENCE_STEPS && float(i) < max(steps.x, steps.y); i++) {
        precise float age = float(i) * step_time, time = age - l.age;
        precise vec3 at =
            orbited(level, flown(level, l.origin, l.velocity, f, age), f, age) + drift;
        precise vec3 push = curl(level, at, time) * step_time;
        precise vec2 rise = clamp(steps - float(i), 0.0, 1.0);
        precise vec2 fall = clamp(steps - float(i + 1), 0.0, 1.0);
        precise vec2 share = 0.5 * rise * rise + fall * (1.0 - 0.5 * fall);
        drift += push;
        moved.first += push * share.x;
        moved.second += push * share.y;
    }
    return moved;
}

// Turbulence gives way near the floor, so that nothing sinks through it or hovers.
vec3 with_drift(int level, vec3 position, vec3 drift)
{
    precise vec3 moved = position + drift;
    if (HAS(TRAITS, level, TRAIT_FLOOR)) {
        precise float room = 0.5 * max(position.y - SOURCE.floor_height, 0.0);
        moved.y = position.y + clamp(drift.y, -room, room);
    }
    return moved;
}

// The positions at two ages.
path travelled_under(int level, life l, forces f, vec2 ages)
{
    precise path p = path(flown(level, l.origin, l.velocity, f, ages.x),
                          flown(level, l.origin, l.velocity, f, ages.y));
    precise vec2 airborne = ages;
#if FLOOR
    if (HAS(TRAITS, level, TRAIT_FLOOR) && !HAS(TRAITS, level, TRAIT_STEPPED))
        p = path(bounced(level, l, f, ages.x, airborne.x),
                 bounced(level, l, f, ages.y, airborne.y));
#endif
    p = path(orbited(level, p.first, f, ages.x), orbited(level, p.second, f, ages.y));
#if CURL
    if (OCTAVES[level] > 0) {
        precise path drift = drifted(level, l, f, airborne);
        p = path(with_drift(level, p.first, drift.first),
                 with_drift(level, p.second, drift.second));
    }
#endif
    return p;
}

path travelled(int level, life l, vec2 ages)
{
    return travelled_under(level, l, life_forces(level, l), ages);
}
