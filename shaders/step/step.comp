// Brings a chunk of a stepped emitter to the present. Each id follows its root from birth to the
// birth of its child, and so on down to its own level. What it keeps only saves doing that again.
layout(local_size_x = GROUP_SIZE) in;
layout(location = UNIFORM_CHUNK) uniform uvec2 chunk; // the first id, and how many
layout(location = UNIFORM_ROUND) uniform uvec2 turn;  // the next, and whether nothing is stored yet

#include "family.glsl"
#include "stride.glsl"

layout(std430, binding = STORAGE_CELLS) buffer stepped_storage
{
    uvec4 stored[];
};

// The arguments of the dispatches to come, which do nothing unless a thread asks for them.
layout(std430, binding = STORAGE_QUEUE) writeonly buffer round_storage
{
    uvec4 rounds[];
};

// Times are in steps of the root's epoch.
struct record {
    int level;
    float birth, orbit;
    float step; // whole; the mover is there, or at its birth if that is later
    mover m;
    fate luck;
};

precise record kept;
uint allowance; // of steps, in this dispatch
bool unfinished;
bool perished; // at a collider, by the later of the times that were last asked for

void keep_birth(int level, life l, float birth)
{
    kept = record(level, birth, life_forces(level, l).orbit, floor(birth),
                  mover(l.origin, l.velocity), fate(false, 0u));
}

// Where the kept level is at an earlier time and a later one. It is kept no later than `limit`,
// nor past the event that a child awaits.
path stepped(int level, subject who, forces f, vec2 times, float limit)
{
    precise mover m = kept.m;
    precise float step = kept.step, at = max(step, kept.birth);
    precise path p = path(m.position, m.position);
    bool collides = COLLIDERS[level] != 0;
    // Even a step of no length lifts a newborn out of a collider.
    bvec2 wanted = collides && at == kept.birth ? bvec2(true) : greaterThan(times, vec2(at));
    fate luck = kept.luck;
    perished = luck.dead;
    while (wanted.y && !luck.dead) {
        precise float whole = step + 1.0, to = min(whole, wanted.x ? times.x : times.y);
        if (whole <= limit && allowance-- == 0u) {
            unfinished = true;
            break;
        }
        fate outcome = luck;
        precise mover next = stride(level, who, m, f, kept.birth, at, to, outcome);
        perished = outcome.dead;
        if (collides && awaited.happened)
            break;
        p = path(wanted.x ? next.position : p.first, next.position);
        wanted = bvec2(wanted.x && to < times.x, to < times.y);
        if (to == whole) {
            m = next;
            luck = outcome;
            step = at = whole;
        }
        if (whole <= limit) {
            kept.m = m;
            kept.luck = luck;
            kept.step = whole;
        }
    }
    return p;
}

float awaited_age()
{
    precise float age = (awaited.time - kept.birth) * steps.clock.seconds;
    return age;
}

// Where the kept level is drawn at two times, of which the second may be the earlier.
path followed(int level, life given, vec2 times, float limit)
{
    precise life l = given;
    l.who.born = epoch_key_time(root_epoch, kept.birth);
    l.age = -epoch_field_time(root_epoch, kept.birth); // as turbulence counts it
    l.origin = kept.m.position;
    l.velocity = kept.m.velocity;
    precise forces f = life_forces(level, l);
    f.orbit = kept.orbit;
    precise vec2 ages = (times - kept.birth) * steps.clock.seconds;
    awaited.happened = perished = false;
    if (!HAS(TRAITS, level, TRAIT_STEPPED))
        return travelled_under(level, l, f, ages);

    bool reversed = times.y < times.x;
    precise path p =
        stepped(level, l.who, f, reversed ? times.yx : times, min(limit, min(times.x, times.y)));
    if (COLLIDERS[level] != 0 && awaited.happened) {
        ages = parent_ages_around(awaited_age());
        p.first = awaited.rebound.position;
        p.second = p.first + awaited.rebound.velocity * (ages.y - ages.x);
        reversed = false;
    }
    // Orbit and turbulence move it from there.
    f = forces(vec3(0.0), 0.0, f.orbit);
    l.velocity = vec3(0.0);
    l.origin = reversed ? p.second : p.first;
    precise vec3 first = travelled_under(level, l, f, ages.xx).first;
    l.origin = reversed ? p.first : p.second;
    return path(first, travelled_under(level, l, f, ages.yy).first);
}

// Turns a vector as far as y must turn to be this normal.
vec3 tilted(vec3 v, vec3 normal)
{
    precise vec4 turn = vec4(normal.z, 0.0, -normal.x, 1.0 + normal.y);
    turn = turn.w < 1e-5 ? vec4(0.0, 0.0, 1.0, 0.0) : turn;
    turn *= inverse_root(quaternion_inner(turn, turn));
    return rotated(v, turn);
}

// An untimed child follows its parent up to the present, until the time or the event of its birth.
// Only whole steps are taken meanwhile, so that every frame finds the same event.
void descend(int level, family kin)
{
    bool untimed = HAS(TRAITS, level, TRAIT_UNTIMED), on_hit = HAS(TRAITS, level, TRAIT_ON_HIT);
    precise float present = floor(root_epoch.now) + 1.0;
    if (kept.level != level - 1 || (untimed && present <= kept.birth))
        return;
    precise vec2 ages = parent_ages_around(kin.parent_ages[level]);
    precise vec2 times = kept.birth + ages * steps.clock.rate;
    bool is_due = !untimed || times.x < present + 1.0;
    times = is_due ? times : vec2(present);
    precise life l = kin.lives[level], mother = kin.lives[level - 1];
    if (HAS(TRAITS, level - 1, TRAIT_UNTIMED))
        mother.who.born = epoch_key_time(root_epoch, kept.birth);
    awaited_hit = kin.hits[level] + 1u;
    precise path parent = followed(level - 1, mother, times, times.x);

    bool born = is_due && !on_hit && !perished;
    if (COLLIDERS[level - 1] != 0 && awaited.happened) {
        born = true;
        ages = parent_ages_around(awaited_age());
        times.x = awaited.time;
    }
    // A parent that has had its last chance needn't be followed again.
    if (COLLIDERS[level - 1] != 0 && is_due && !born && !unfinished)
        kept.luck.dead = true;
    l.who.born = epoch_key_time(root_epoch, times.x);
    if (unfinished || !born || (untimed && !is_emitted(level, l.who)))
        return;
    l = child_launched(level, l, mother, ages, parent);
    if (on_hit && HAS(TRAITS, level, TRAIT_CONE)) {
        precise vec3 cone = cone_velocity(level, l.who);
        l.velocity += tilted(cone, awaited.normal) - cone;
    }
    keep_birth(level, l, times.x);
}

// False if what is stored is of another life, or of a later time.
bool recall(uint index, float latest)
{
    uvec4 position = stored[STORED_POSITION * chunk.y + index];
    uvec4 velocity = stored[STORED_VELOCITY * chunk.y + index];
    kept.level = int(velocity.w >> 25) - 1;
    kept.luck = fate(COLLIDES != 0 && (velocity.w & 1u << 24) != 0u, 0u);
    kept.step = float(int(velocity.w & 0xffffffu));
    kept.m = mover(uintBitsToFloat(position.xyz), uintBitsToFloat(velocity.xyz));
#if ANCESTORS
    kept.birth = uintBitsToFloat(stored[STORED_BIRTH * chunk.y + index].x);
    kept.orbit = uintBitsToFloat(stored[STORED_BIRTH * chunk.y + index].y);
    kept.luck.hits = stored[STORED_BIRTH * chunk.y + index].z;
#endif
    return turn.y == 0u && kept.level >= 0 && position.w == root_epoch.number &&
           (kept.level < LAST || kept.step <= max(latest, kept.birth));
}

void store(uint index, path ends, float age)
{
    stored[STORED_POSITION * chunk.y + index] =
        uvec4(floatBitsToUint(kept.m.position), root_epoch.number);
    stored[STORED_VELOCITY * chunk.y + index] =
        uvec4(floatBitsToUint(kept.m.velocity),
              uint(kept.level + 1) << 25 | uint(kept.luck.dead) << 24 | uint(int(kept.step)));
    stored[STORED_CLOSE * chunk.y + index] = floatBitsToUint(vec4(ends.first, age));
#if ANCESTORS
    stored[STORED_BIRTH * chunk.y + index].xyz =
        uvec3(floatBitsToUint(vec2(kept.birth, kept.orbit)), kept.luck.hits);
#endif
#if SHUTTER
    stored[STORED_OPEN(ANCESTORS) * chunk.y + index].xyz = floatBitsToUint(ends.second);
#endif
}

void main()
{
    curl_start();
    uint index = min(gl_GlobalInvocationID.x, chunk.y - 1u);
    precise family kin = family_of(chunk.x + index);
    precise life own = kin.lives[LAST], first = kin.lives[0];
    precise float behind = float(kin.segment) * schedule.trail_step;
    precise float now = root_epoch.now - behind * steps.clock.rate;
    precise float limit = now - steps.clock.kept_ago;
    // The next segment starts here, and may outlast this one.
    precise float tail = own.age - behind - schedule.trail_step;
    if (gl_GlobalInvocationID.x >= chunk.y)
        return;
    if (!own.born || tail >= life_end(own)) {
        stored[STORED_CLOSE * chunk.y + index].w = floatBitsToUint(-1.0);
        stored[STORED_VELOCITY * chunk.y + index].w = 0u;
        return;
    }

    first.who.born = epoch_key_time(root_epoch, root_epoch.birth);
    keep_birth(0, launched(0, first), root_epoch.birth);
    precise record newborn = kept;
    if (!recall(index, limit))
        kept = newborn;
    allowance = steps.clock.most;
    unfinished = false;
#if DEPTH > 1
    descend(1, kin);
#endif
#if DEPTH > 2
    descend(2, kin);
#endif
#if DEPTH > 3
    descend(3, kin);
#endif

    precise path ends = path(vec3(0.0), vec3(0.0));
    precise float age = -1.0;
    if (kept.level == LAST) {
        precise float death = kept.birth + life_end(own) * steps.clock.rate;
        precise float open = now - (SHUTTER != 0 ? steps.clock.interval : 0.0);
        ends = followed(LAST, own, clamp(vec2(now, open), kept.birth, death), limit);
        age = HAS(TRAITS, LAST, TRAIT_UNTIMED) ? (root_epoch.now - kept.birth) * steps.clock.seconds
                                               : own.age;
        age = perished ? -1.0 : age;
    }
    store(index, ends, age);
    if (unfinished)
        rounds[turn.x].x = gl_NumWorkGroups.x;
}
