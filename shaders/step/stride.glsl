// One step of one particle, or part of one.
#include "mover.glsl"
#include "props.glsl"
#if COLLIDES
#include "collide.glsl"
#endif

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

// From one time to another within a step, in steps of the root's epoch. Forces are read where the
// particle would be halfway, which keeps an orbit's energy.
mover stride(int level, subject who, mover m, forces given, float birth, float from, float to,
             inout fate luck)
{
    precise float seconds = (to - from) * steps.clock.seconds, middle = 0.5 * (from + to);
    precise vec3 halfway = m.position + m.velocity * (0.5 * seconds);
    precise float age = (middle - birth) * steps.clock.seconds;
    precise subject now = subject(who.key, who.id, epoch_key_time(root_epoch, middle));
    precise forces f = given;
    if (HAS(PUSHES, level, PUSH_ATTRACTORS))
        f.push += attraction(level, halfway, floor(from));
    if (HAS(PUSHES, level, PUSH_FORCE)) {
        know_flight(level, age, halfway);
        known[level].velocity = m.velocity;
        if (HAS(PUSHES, level, PUSH_STEERS))
            known[level].velocity +=
                (f.push - f.drag * m.velocity + value_vector(level, VALUE_FORCE, now)) *
                (0.5 * seconds);
        f.push += value_vector(level, VALUE_FORCE, now);
    }
    precise mover next = flown_on(level, m, f, seconds);

    precise float onset = smoothed(age * steps.sources[level].onset_rate),
                  carried = seconds * onset;
    precise vec3 stream = curl(DEPTH + level, halfway, epoch_field_time(root_epoch, middle));
    next.position += stream * carried;

    // Read again half a step on, so that a circling flow doesn't spiral outward.
    if (HAS(TRAITS, level, TRAIT_CARRIED)) {
        know_flight(level, age, halfway);
        known[level].position += value_vector(level, VALUE_FLOW, now) * (0.5 * carried);
        precise vec3 own = value_vector(level, VALUE_FLOW, now);
        next.position += own * carried;
        stream += own;
    }
#if COLLIDES
    stream *= onset;
    if (COLLIDERS[level] != 0)
        return collided(level, m, next, f, stream, from, to, luck);
#endif
    return HAS(TRAITS, level, TRAIT_FLOOR) ? floored(level, m, next, f, seconds) : next;
}
