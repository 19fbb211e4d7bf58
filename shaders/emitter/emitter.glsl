// An emitter's particle, as a function of its id and the time. From the most significant place, an
// id holds the slot, the generation, each child's number and the trail's segment.
#include "birth.glsl"
#include "motion.glsl"

// A child's schedule. It is placed later, if anything of it shows.
life child_life(int level, life parent, uint number, precise out float parent_age)
{
    parent_age = parent.span;
    if (HAS(TRAITS, level, TRAIT_ON_PATH))
        parent_age *= float(number) * SOURCE.count_share;
    precise life l = parent;
    l.age = parent.age - parent_age;
    l.born = parent.born && l.age >= 0.0;
    l.who = subject(hash(hash(number ^ SOURCE.seed) + parent.who.key), number, key_time_ago(l.age));
    l.span = value_number(level, VALUE_LIFE, l.who) * schedule.tick;
    return l;
}

life child_launched(int level, life child, life parent, float parent_age)
{
    precise float moment = parent_age < MOMENT ? MOMENT : -MOMENT;
    precise vec2 ages = vec2(parent_age, parent_age + moment);
    precise path p = travelled(level - 1, parent, ages);
    precise life l = child;
    l.origin = p.first;
    if (HAS(TRAITS, level, TRAIT_INHERIT_VELOCITY))
        l.velocity = (p.second - p.first) * (moment * 262144.0 * SOURCE.inherit_velocity);
    if (HAS(TRAITS, level, TRAIT_INHERIT_COLOR))
        l.color = parent.color;
    return launched(level, l);
}

// Takes the least significant place off an id.
uint id_place(inout uint id, uint count)
{
    uint whole = id;
    id /= count;
    return whole - id * count;
}

float twinkle(life l, float age)
{
    precise float beat = min(age * schedule.twinkle_rate, 1e9) + random(l.who.key, RANDOM_TWINKLE);
    uint key = random_bits(l.who.key, RANDOM_TWINKLE + 1) + uint(beat);
    precise float dip =
        lerp(share_of(hash(key)), share_of(hash(key + 1u)), smoothed(fraction(beat)));
    precise float level = 1.0 - schedule.twinkle_amount * smoothed(1.5 * dip);
    return level;
}

particle particle_at(uint id)
{
    curl_start();
    uint segment = TRAIL != 0 ? id_place(id, schedule.trail_segments + 1u) : 0u;
    uvec4 numbers = uvec4(0u);
    for (int level = LAST; level > 0; level--)
        numbers[level] = id_place(id, SOURCE.count);
    uint generation = GENERATIONS != 0 ? id_place(id, schedule.generations) : 0u;

    precise life lives[DEPTH];
    precise vec4 parent_ages;
    lives[0] = slot_life(id, generation);
#if DEPTH > 1
    lives[1] = child_life(1, lives[0], numbers[1], parent_ages[1]);
#endif
#if DEPTH > 2
    lives[2] = child_life(2, lives[1], numbers[2], parent_ages[2]);
#endif
#if DEPTH > 3
    lives[3] = child_life(3, lives[2], numbers[3], parent_ages[3]);
#endif

    precise life l = lives[LAST];
    precise vec2 ages = vec2(l.age, l.age - (SHUTTER != 0 ? layer.interval : 0.0));
    precise particle p;
    p.segment = segment > 0u;
    if (p.segment)
        ages = l.age - vec2(segment - 1u, segment) * schedule.trail_step;
    p.alive = l.born && (p.segment ? ages.x > 0.0 && ages.y < l.span : l.age < l.span);
    p.who = l.who;
    p.close = p.open = vec3(0.0);
    p.color = vec4(0.0);
    p.size = p.age = p.progress = p.fading = 0.0;
    p.loose = p.adrift = 1.0;
    if (!p.alive)
        return p;

    l = launched(0, lives[0]);
#if DEPTH > 1
    l = child_launched(1, lives[1], l, parent_ages[1]);
#endif
#if DEPTH > 2
    l = child_launched(2, lives[2], l, parent_ages[2]);
#endif
#if DEPTH > 3
    l = child_launched(3, lives[3], l, parent_ages[3]);
#endif
    ages = clamp(ages, 0.0, l.span);
    precise path ends = travelled(LAST, l, ages);
    p.close = ends.first;
    p.open = ends.second;

    p.age = p.segment ? 0.5 * (ages.x + ages.y) : l.age;
    p.progress = saturate(p.age * safe_reciprocal(l.span));
    p.size = value_number(LAST, VALUE_SIZE, l.who) * value_curve(VALUE_SIZE_CURVE, p.progress).x;
    p.color = l.color * value_color_curve(p.progress);
    p.color.a *=
        value_number(LAST, VALUE_OPACITY, l.who) * value_curve(VALUE_OPACITY_CURVE, p.progress).x;
#if TWINKLE
    p.color.a *= twinkle(l, p.age);
#endif
    if (p.segment) {
        precise float along = (float(segment) - 0.5) * schedule.trail_share;
        precise float left = 1.0 - schedule.trail_fade * along;
        p.size *= 1.0 - schedule.trail_taper * along;
        p.color.a *= left;
        p.fading = schedule.trail_fade * schedule.trail_share * reciprocal(left);
    }
    return p;
}
