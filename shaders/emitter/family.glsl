// Which life an id stands for, and those that it descends from. From the most significant place, an
// id holds the slot, the generation, each child's hit and number, and the trail's segment. With
// bursts the generation comes first, so that those that are over can be skipped.
#include "birth.glsl"
#include "motion.glsl"
#if SITED
#include "site.glsl"
#endif

// The lives have their schedules, and have not been launched. An untimed one has the latest birth
// that it could have, and is `born` if it may be; the stepper finds out.
struct family {
    life lives[DEPTH];
    vec4 parent_ages; // at each one's birth
    uvec4 hits;       // which of its parent's each one is born on
    uint segment;
};

// A child's schedule. It is placed later, if anything of it shows.
life child_life(int level, life parent, uint number, uint hit, precise out float parent_age)
{
    parent_age = parent.span;
    if (HAS(TRAITS, level, TRAIT_ON_PATH))
        parent_age *= float(number) * SOURCE.count_share;
    precise life l = parent;
    l.color = vec4(1.0);
    l.age = parent.age - parent_age;
    bool untimed = HAS(TRAITS, level, TRAIT_UNTIMED);
    l.born = parent.born && (untimed || l.age >= 0.0);
    l.who =
        subject(hash(hash(number ^ SOURCE.seed) + parent.who.key + hit * 0x632be5abu), number,
                STEADY != 0 ? key_time_after(parent.who.born, parent_age) : key_time_ago(l.age));
    l.span = value_number(level, VALUE_LIFE, l.who) * schedule.tick;
    known[level].life = l.span;
    l.born = l.born && (untimed || is_emitted(level, l.who));
    return l;
}

// The two ages at which a child looks at its parent, to find its place and its speed.
vec2 parent_ages_around(float age)
{
    precise vec2 ages = vec2(age, age + (age < MOMENT ? MOMENT : -MOMENT));
    return ages;
}

// Where a life is drawn at two ages, given where it has travelled to. The first is then known.
path offset_path(int level, subject who, vec2 ages, vec2 times, path p)
{
    precise path moved = p;
    know_flight(level, ages.y, p.second);
    if (HAS(TRAITS, level, TRAIT_OFFSET))
        moved.second = with_offset(level, who, times.y, true);
    know_flight(level, ages.x, p.first);
    if (HAS(TRAITS, level, TRAIT_OFFSET))
        moved.first = with_offset(level, who, times.x, false);
    return moved;
}

// A colour that is a formula waits until the particle's flight is known.
vec4 life_color(int level, life l)
{
    precise vec4 color = l.color;
    if (FORMED(level, VALUE_COLOR))
        color *= value_color(level, l.who);
    return color;
}

life child_launched(int level, life child, life mother, vec2 parent_ages, path travels)
{
    precise vec2 times = vec2(key_time_after(mother.who.born, parent_ages.x),
                              key_time_after(mother.who.born, parent_ages.y));
    precise path parent = offset_path(level - 1, mother.who, parent_ages, times, travels);
    precise float moment = parent_ages.x < MOMENT ? MOMENT : -MOMENT;
    precise life l = child;
    l.origin = parent.first;
    if (HAS(TRAITS, level, TRAIT_INHERIT_VELOCITY))
        l.velocity = (parent.second - parent.first) * (moment * 262144.0 * SOURCE.inherit_velocity);
    if (HAS(TRAITS, level, TRAIT_INHERIT_COLOR))
        l.color = life_color(level - 1, mother);
    return launched(level, l);
}

// Takes the least significant place off an id.
uint id_place(inout uint id, uint count)
{
    uint whole = id;
    id /= count;
    return whole - id * count;
}

family family_of(uint id)
{
    precise family kin;
    kin.segment = TRAIL != 0 ? id_place(id, schedule.trail_segments + 1u) : 0u;
    uvec4 numbers = uvec4(0u);
    kin.hits = uvec4(0u);
    for (int level = LAST; level > 0; level--) {
        numbers[level] = id_place(id, SOURCE.count);
        kin.hits[level] = HAS(TRAITS, level, TRAIT_ON_HIT) ? id_place(id, SOURCE.hits) : 0u;
    }
    uint low = BURSTS != 0        ? id_place(id, layer.sources[0].count)
               : GENERATIONS != 0 ? id_place(id, schedule.generations)
                                  : 0u;
    uint slot = BURSTS != 0 ? low : id, generation = BURSTS != 0 ? id : low;

#if SITED
    kin.lives[0] = site_life(slot, generation);
#else
    kin.lives[0] = slot_life(slot, generation);
#endif
#if DEPTH > 1
    kin.lives[1] = child_life(1, kin.lives[0], numbers[1], kin.hits[1], kin.parent_ages[1]);
#endif
#if DEPTH > 2
    kin.lives[2] = child_life(2, kin.lives[1], numbers[2], kin.hits[2], kin.parent_ages[2]);
#endif
#if DEPTH > 3
    kin.lives[3] = child_life(3, kin.lives[2], numbers[3], kin.hits[3], kin.parent_ages[3]);
#endif
    return kin;
}
