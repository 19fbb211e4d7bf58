// An emitter's particle, as a function of its id and the time.
#include "family.glsl"

#if STEPPED
#include "step_layout.h"

layout(std430, binding = STORAGE_CELLS) readonly buffer stepped_storage
{
    vec4 stored[];
};
#endif

life child_of(int level, family kin, life parent)
{
    precise vec2 ages = parent_ages_around(kin.parent_ages[level]);
    return child_launched(level, kin.lives[level], parent, ages,
                          travelled(level - 1, parent, ages));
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
    precise family kin = family_of(id);
    uint segment = kin.segment;
    precise life l = kin.lives[LAST];
#if STEPPED
    // A segment runs from the place that the id before it stores to its own.
    uint index = id - chunk.x;
    precise vec4 own = stored[STORED_CLOSE * chunk.y + index];
    precise path ends = path(own.xyz, own.xyz);
    if (SHUTTER != 0)
        ends.second = stored[STORED_OPEN(ANCESTORS) * chunk.y + index].xyz;
    if (segment > 0u)
        ends = path(stored[STORED_CLOSE * chunk.y + index - 1u].xyz, own.xyz);
    kin.lives[LAST].age = l.age = own.w;
    l.born = own.w >= 0.0;
#endif
    precise vec2 ages = vec2(l.age, l.age - (SHUTTER != 0 ? layer.interval : 0.0));
    precise particle p;
    p.segment = segment > 0u;
    if (p.segment)
        ages = l.age - vec2(segment - 1u, segment) * schedule.trail_step;
    p.alive = l.born && (p.segment ? ages.x > 0.0 && ages.y < life_end(l) : l.age < life_end(l));
    p.who = l.who;
    p.close = p.open = vec3(0.0);
    p.color = vec4(0.0);
    p.size = p.age = p.progress = p.fading = 0.0;
    p.loose = p.adrift = 1.0;
#if NORMALS
    p.normal = vec3(0.0);
    p.modelled = 1.0;
    p.gloss = 0.0;
#endif
    // After a branch llvmpipe reads uniforms lane by lane. So there the dead go on, at an age that
    // keeps their loops short, and all that they give but `alive` means nothing.
    if (SOFTWARE == 0 && !p.alive)
        return p;
    if (SOFTWARE != 0 && !p.alive) {
        ages = vec2(0.0);
        for (int level = 1; level < DEPTH; level++)
            kin.parent_ages[level] = 0.0;
    }

    l = launched(0, kin.lives[0]);
#if DEPTH > 1
    l = child_of(1, kin, l);
#endif
#if DEPTH > 2
    l = child_of(2, kin, l);
#endif
#if DEPTH > 3
    l = child_of(3, kin, l);
#endif
#if NORMALS && MODELS
    p.normal = birth_normal;
#endif
    ages = clamp(ages, 0.0, life_end(l));
#if !STEPPED
    precise path ends = travelled(LAST, l, ages);
#endif
    precise vec2 ago = l.age - ages;
    ends = offset_path(LAST, l.who, ages, vec2(key_time_ago(ago.x), key_time_ago(ago.y)), ends);
    p.close = ends.first;
    p.open = ends.second;

    p.age = p.segment ? 0.5 * (ages.x + ages.y) : l.age;
    p.progress = saturate(p.age * safe_reciprocal(l.span));
    p.size = value_number(LAST, VALUE_SIZE, l.who) * value_curve(VALUE_SIZE_CURVE, p.progress).x;
    p.color = life_color(LAST, l) * value_color_curve(p.progress);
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
