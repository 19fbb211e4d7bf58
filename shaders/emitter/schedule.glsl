// Which life a slot is in, and how old it is. Time is a 64-bit count of ticks until the age is
// known, so that hour 24 is as precise as second 1.
#include "emitter_layout.h"
#include "values.glsl"

layout(std140, binding = UNIFORMS_SYSTEM) uniform emitter_uniforms
{
    schedule_block schedule;
};

uvec2 wide_minus(uvec2 a, uvec2 b)
{
    return uvec2(a.x - b.x, a.y - b.y - uint(a.x < b.x));
}

uvec2 wide_times(uint a, uint b)
{
    uvec2 product;
    umulExtended(a, b, product.y, product.x);
    return product;
}

float wide_signed(uvec2 a)
{
    precise float value = float(int(a.y + (a.x >> 31))) * 4294967296.0 + float(int(a.x));
    return value;
}

// The quotient, which must fit in a word, and the remainder. Two low guesses leave at most 1 over.
uvec2 wide_divide(uvec2 dividend, uint divisor)
{
    precise float scale = reciprocal(float(divisor)) * 0.999999;
    uint quotient = 0u;
    for (int i = 0; i < 2; i++) {
        precise float guess = (float(dividend.y) * 4294967296.0 + float(dividend.x)) * scale;
        quotient += uint(guess);
        dividend = wide_minus(dividend, wide_times(uint(guess), divisor));
    }
    bool over = dividend.x >= divisor;
    return uvec2(quotient + uint(over), dividend.x - (over ? divisor : 0u));
}

#if STEPPING
#include "epoch.glsl"
precise epoch root_epoch; // set by slot_life
#endif

#if FILMED
#include "birth_footage.glsl"
#endif

// One life of one particle. Times are in seconds.
struct life {
    bool born;
    subject who;
    float age; // when the shutter closes; it may be past the end
    float span;
    vec3 origin, velocity;
    vec4 color;
};

// A time on the keyframes' clock, so many seconds after another.
float key_time_after(float start, float seconds)
{
    precise float time = start + seconds * schedule.key_rate;
#if LOOP
    time -= schedule.key_period * floor(time * reciprocal(schedule.key_period));
#endif
    return time;
}

// The same moment on that clock as this many seconds before the shutter closes.
float key_time_ago(float seconds)
{
    return key_time_after(schedule.key_time, -seconds);
}

// On that clock, a birth that a table gives both in ticks and as a phase of the loop.
float key_time_listed(uvec2 ticks, uint phase)
{
    precise float time = LOOP != 0 ? float(phase) * 2.3283064e-10 * schedule.key_period
                                   : wide_signed(ticks) * schedule.tick;
    return time;
}

// The age at which one of the layer's own particles dies.
float life_end(life l)
{
    return HAS(TRAITS, LAST, TRAIT_FOREVER) ? 1e7 : l.span;
}

// Whether `emission` lets a birth happen.
bool is_emitted(int level, subject who)
{
    return !HAS(TRAITS, level, TRAIT_THINNED) || random(who.key, value_stream(VALUE_EMISSION) + 2) <
                                                     value_number(level, VALUE_EMISSION, who);
}

// The generation picks among the slot's latest lives, or the places of the live bursts.
life slot_life(uint slot, uint generation)
{
    uint slot_key = hash(hash(slot) ^ layer.sources[0].seed);
    // A formula's draws are those of the slot's first life.
    precise subject first = subject(FORMED(0, VALUE_LIFE) ? hash(slot_key) : slot_key, slot, 0.0);
    precise float span = floor(value_number(0, VALUE_LIFE, first) + 0.5);
    uint period = max(uint(span), schedule.least_period);
    precise life l;

#if BURSTS
    uint since = (generation + schedule.generations - schedule.first_place) % schedule.generations;
    uint rounds = (schedule.first_burst + since) / schedule.burst_count;
    uint number = schedule.first_burst + since - rounds * schedule.burst_count;
    uvec4 burst = table_words(schedule.bursts + number);
    uvec2 earlier = wide_times(rounds, schedule.loop.x) + uvec2(0u, rounds * schedule.loop.y);
    l.born = since < schedule.live_bursts;
    uvec2 ticks = l.born ? wide_minus(wide_minus(schedule.elapsed, earlier), burst.xy) : uvec2(0u);
    precise float age = float(ticks.y) * 4294967296.0 + float(ticks.x);
    precise float steady_birth = key_time_listed(burst.xy, burst.z);
#if FILMED
    uvec2 ago = LOOP != 0 ? phase_ago(burst.z) : ticks;
#endif
#if STEPPING && LOOP
    precise float seconds = age * schedule.tick;
    root_epoch = epoch_looped(0u, 1u, burst.z, seconds);
    root_epoch.number = number;
#elif STEPPING
    root_epoch = epoch_straight(number, ticks);
#endif
#elif LOOP
    uint lives = schedule.repeat != 0u ? max(wide_divide(schedule.loop, period).x, 1u) : 1u;
    uint start = wide_times(slot, schedule.start_step.y).y + slot * schedule.start_step.z;
    uvec2 phase = wide_times(schedule.elapsed.x - start, lives);
    precise float loop = float(schedule.loop.y) * 4294967296.0 + float(schedule.loop.x);
    precise float age =
        (float(phase.x) * 2.3283064e-10 + float(generation)) * (loop * reciprocal(float(lives)));
    uint number = GENERATIONS != 0 ? (phase.y + lives - generation % lives) % lives : phase.y;
    // The half tick keeps a birth at the loop's very start from rounding to its end.
    precise float birth =
        fraction((schedule.loop_time - age + 0.5) * reciprocal(loop) + 1e-6) * loop;
    l.born = birth < schedule.since_stop;
    precise float share = float(start) * 2.3283064e-10 + float(number) * reciprocal(float(lives));
    precise float steady_birth = fraction(share + schedule.first_start) * schedule.key_period;
#if FILMED
    uvec2 ago = phase_ago(start + wide_divide(uvec2(0u, number), lives).x);
#endif
#if STEPPING
    precise float seconds = age * schedule.tick;
    root_epoch = epoch_looped(number, lives, start, seconds);
#endif
#else
    uvec2 start = wide_times(slot, schedule.start_step.y);
    start.y += slot * schedule.start_step.z;
    uvec2 elapsed = wide_minus(schedule.elapsed, start);
    elapsed = wide_minus(elapsed, uvec2(wide_times(slot, schedule.start_step.x).y, 0u));

    // Before the start, lives count backward from -1.
    bool early = int(elapsed.y) < 0;
    uvec2 phase = wide_divide(early ? ~elapsed : elapsed, period);
    phase = early ? uvec2(~phase.x, period - 1u - phase.y) : phase;

    // A life keeps its generation, and so its id, for as long as anything of it shows.
    uint back = schedule.repeat != 0u ? 0u : phase.x;
#if GENERATIONS
    uint count = schedule.generations;
    uint newest = early ? count - 1u - ~phase.x % count : phase.x % count;
    back = (newest + count - generation) % count;
#endif
    uint number = phase.x - back;
    precise float age = float(phase.y) + float(back) * float(period);
    l.born = (schedule.prewarm != 0u || (!early && back <= phase.x)) && age > schedule.since_stop;
    uvec2 since_first =
        wide_minus(wide_minus(schedule.elapsed, wide_times(back, period)), uvec2(phase.y, 0u));
    precise float steady_birth = schedule.first_start + wide_signed(since_first) * schedule.tick;
#if FILMED
    uvec2 ago = wide_minus(schedule.elapsed, since_first);
#endif
#if STEPPING
    root_epoch = epoch_straight(
        number, wide_minus(wide_times(back + 1u, period), uvec2(period - phase.y, 0u)));
#endif
#endif

    l.age = age * schedule.tick;
    l.span = span * schedule.tick;
    l.who = subject(hash(slot_key + number * schedule.reseed * 0x632be5abu), slot,
                    STEADY != 0 ? steady_birth : key_time_ago(l.age));
    known[0].life = l.span;
    l.born = l.born && is_emitted(0, l.who);
#if FILMED
    l.born = find_root_shot(ago) && l.born;
#endif
    l.origin = l.velocity = vec3(0.0);
    l.color = vec4(1.0);
    return l;
}
