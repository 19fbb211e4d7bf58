// One step of one particle, or part of one.
#include "motion.glsl"

struct mover {
    vec3 position, velocity;
};

// Sends a particle that has sunk through the floor back up, from where it met it.
mover floored(int level, mover from, mover to, forces f, float seconds)
{
    precise float before = max(from.position.y - SOURCE.floor_height, 0.0);
    precise float after = to.position.y - SOURCE.floor_height;
    precise float share = before * safe_reciprocal(before - after),
                  left = seconds - seconds * share;
    precise mover m =
        mover(lerp(from.position, to.position, share), lerp(from.velocity, to.velocity, share));
    m.position.y = SOURCE.floor_height;
    m.velocity = vec3(m.velocity.x * SOURCE.floor_keep, abs(m.velocity.y) * SOURCE.floor_bounce,
                      m.velocity.z * SOURCE.floor_keep);
    precise vec3 push = f.push - f.drag * m.velocity;
    precise vec3 hop = (m.velocity + 0.5 * left * push) * left;
    m.velocity += push * left;
    // A hop that is over within the step is the last. The flow still carries what lies there.
    if (hop.y <= 0.0) {
        m.velocity.y = 0.0;
        m.position.xz = lerp(m.position, to.position, SOURCE.floor_keep).xz;
        hop = vec3(0.0);
    }
    m.position += hop;
    return after < 0.0 ? m : to;
}

// From one time to another, in steps of the root's epoch.
mover stride(int level, subject who, mover m, forces f, float birth, float from, float to)
{
    precise float seconds = (to - from) * steps.clock.seconds, middle = 0.5 * (from + to);
    precise vec3 halfway = m.position + m.velocity * (0.5 * seconds);
    precise vec2 reach = flight(level, f.drag, seconds);
    precise mover next = mover(m.position + m.velocity * reach.x + f.push * reach.y,
                               m.velocity + (f.push - f.drag * m.velocity) * reach.x);

    precise float age = (middle - birth) * steps.clock.seconds;
    precise float carried = seconds * smoothed(age * steps.sources[level].onset_rate);
    next.position += curl(DEPTH + level, halfway, epoch_field_time(root_epoch, middle)) * carried;

    // Read again half a step on, so that a circling flow doesn't spiral outward.
    if (HAS(TRAITS, level, TRAIT_CARRIED)) {
        precise subject now = subject(who.key, who.id, epoch_key_time(root_epoch, middle));
        know_flight(level, age, halfway);
        known[level].position += value_vector(level, VALUE_FLOW, now) * (0.5 * carried);
        next.position += value_vector(level, VALUE_FLOW, now) * carried;
    }
    return HAS(TRAITS, level, TRAIT_FLOOR) ? floored(level, m, next, f, seconds) : next;
}
