// Turns a step's free flight aside at each collider that it meets.
#include "mover.glsl"
#include "sweep.glsl"

// The nearest of the colliders, in a part of a step. `sliding` is the one that it lies on, if any.
touch first_touch(int level, float step, float since, float until, vec3 from, vec3 to, uint sliding)
{
    precise touch first = touch(2.0, 0u, from, from, vec3(0.0, 1.0, 0.0), 0.0);
    precise float next = step + 1.0;
    for (uint i = 0u; i < PROPS.collider_count; i++) {
        precise pose a = pose_at(level, i, step), b = pose_at(level, i, next);
        precise touch t = swept(level, i, pose_between(a, b, since), pose_between(a, b, until),
                                from, to, i == sliding);
        if (t.share < first.share || (t.share == first.share && t.gap < first.gap))
            first = t;
    }
    return first;
}

// A touch, in the scene.
struct contact {
    float time;                 // as a share of the whole step
    vec3 position, normal;      // then
    vec3 carried, later_normal; // where the collider takes that point by the end
    vec3 velocity;              // of that point
};

// Places are found by differences, which are exactly 0 where nothing moves.
contact contact_of(int level, touch t, float step, float since, float until, vec3 from)
{
    precise float next = step + 1.0;
    precise pose a = pose_at(level, t.collider, step), b = pose_at(level, t.collider, next);
    precise contact c;
    c.time = lerp(since, until, t.share);
    precise pose then = pose_between(a, b, c.time), last = pose_between(a, b, until);
    precise vec3 place = to_scene(then, t.at);
    c.position = from + (place - to_scene(pose_between(a, b, since), t.start));
    precise vec3 local = t.at + swelling(t.at, then.reach, last.reach);
    c.carried = c.position + (to_scene(last, local) - place);
    local = t.at + swelling(t.at, a.reach, b.reach);
    c.velocity = (to_scene(b, local) - to_scene(a, t.at)) * steps.clock.rate;
    c.normal = rotated(t.normal, then.turn);
    c.later_normal = rotated(t.normal, last.turn);
    return c;
}

// What is left of a motion along a surface, or along its crease with another.
vec3 slid(vec3 motion, vec3 normal, vec3 other)
{
    precise vec3 along = motion - normal * inner(motion, normal), crease = outer(normal, other);
    precise float square = inner(crease, crease);
    precise vec3 in_crease = crease * (inner(along, crease) * safe_reciprocal(square));
    return inner(along, other) < 0.0 && square > 1e-4 ? in_crease : along;
}

// The rest of a step for what lies on a collider, with Coulomb's friction.
mover lain(int level, uint collider, contact c, vec3 other, vec3 velocity, vec3 free, vec3 stream,
           float seconds)
{
    precise vec3 first = velocity - c.velocity, pressed = free - c.velocity;
    precise vec3 last = slid(pressed, c.normal, other), stopped = pressed - last;
    precise float load = inner(pressed, c.normal) < 0.0 ? root(inner(stopped, stopped)) : 0.0;
    precise float kept = 1.0 - COLLIDER.grip * load * inverse_root(max(inner(last, last), TINY));
    last *= max(kept, 0.0);
    precise vec3 moved =
        (0.5 * ((kept > 0.0 ? first : vec3(0.0)) + last) + stream * COLLIDER.keep) * seconds;
    precise mover m = mover(c.carried + slid(moved, c.later_normal, other), c.velocity + last);
    return m;
}

// `stream` is the velocity with which a flow carries it, besides its own. Times are in steps of the
// root's epoch, within one step.
mover collided(int level, mover given, mover free, forces f, vec3 stream, float start, float end,
               inout fate luck)
{
    precise mover from = given, to = free;
    precise float step = floor(start), since = start - step, until = end - step;
    precise vec3 other = vec3(0.0), underfoot = vec3(0.0);
    uint sliding = ~0u;
    for (int left = MOST_CONTACTS; left > 0; left--) {
        precise touch t =
            first_touch(level, step, since, until, from.position, to.position, sliding);
        if (t.share > 1.0 || (left == 1 && t.gap >= 0.0))
            break;
        uint collider = t.collider;
        precise contact c = contact_of(level, t, step, since, until, from.position);
        precise vec3 velocity = lerp(from.velocity, to.velocity, t.share);
        precise vec3 relative = velocity - c.velocity;
        precise float rising = inner(relative, c.normal),
                      seconds = (until - c.time) * steps.clock.seconds;
        precise vec3 along = relative - c.normal * rising;

        // What a step's own fall could give is no impact, nor is a picture's slight unevenness.
        precise float gentle = 1e-4 - 1.5 * steps.clock.seconds * min(inner(f.push, c.normal), 0.0);
        if (MAY_BE(COLLIDER_PICTURE) && COLLIDER.shape == COLLIDER_PICTURE)
            gentle += 0.12 * root(inner(along, along));
        bool hard = rising<-gentle, leaving = rising> gentle;
        if (hard)
            velocity = c.velocity + along * COLLIDER.keep - c.normal * (rising * COLLIDER.bounce);

        luck.dead = COLLIDER.kills != 0u || left == 1;
        if (level < LAST) {
            int child = min(level + 1, LAST);
            precise float speed = -(rising + inner(stream, c.normal));
            bool hit = (hard || luck.dead || (t.share > 0.0 && sliding != collider)) &&
                       speed >= steps.sources[child].least_speed;
            luck.hits += uint(hit);
            if (HAS(TRAITS, child, TRAIT_ON_HIT)    ? hit && luck.hits == awaited_hit
                : HAS(TRAITS, child, TRAIT_ON_PATH) ? false
                                                    : luck.dead)
                awaited = event(true, step + c.time, mover(c.position, velocity), c.normal);
        }
        from = to = mover(c.position, velocity);
        since = c.time;
        if (luck.dead)
            break;

        // A flow can't carry it into the surface. One that lifts it, or a fall from an overhang,
        // leaves it flying.
        to = flown_on(level, from, f, seconds);
        precise vec3 passing = stream - c.normal * min(inner(stream, c.normal), 0.0);
        to.position += passing * seconds;
        precise vec3 clearing = to.position - c.carried;
        bool lies = !hard && (!leaving || t.share == 0.0) && inner(clearing, c.later_normal) <= 0.0;
        // Neighbouring facets of one collider make no crease.
        other = sliding == collider && inner(underfoot, c.normal) > 0.9 ? other : underfoot;
        if (lies)
            to = lain(level, collider, c, other, velocity, to.velocity, stream, seconds);
        underfoot = lies ? c.normal : vec3(0.0);
        sliding = lies ? collider : ~0u;

        // It is wedged, so it stays with this collider, unless another is there already.
        if (left == 2) {
            from.position = to.position = c.carried;
            since = until;
        }
    }
    return to;
}
