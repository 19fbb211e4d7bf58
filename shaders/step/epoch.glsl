// When a life began, in steps. What is kept between frames must not depend on the frame that worked
// it out, so a birth is placed by integers, and never by subtracting a rounded age. Part of
// schedule.glsl.
#include "steps.glsl"

// The steps of a life and of its descendants are counted from a whole one of the scene's.
struct epoch {
    int step;
    float birth, now;
    uint number; // which of its slot's lives it is
};

epoch epoch_straight(uint number, uvec2 age_in_ticks)
{
    uvec2 ago = wide_divide(age_in_ticks, steps.clock.beat_ticks);
    bool borrows = ago.y > steps.clock.ticks_in;
    uint beats = ago.x + uint(borrows);
    uint ticks = steps.clock.ticks_in - ago.y + (borrows ? steps.clock.beat_ticks : 0u);
    precise epoch e = epoch(3 * int(steps.clock.beat - beats), float(ticks) * steps.clock.tick,
                            3.0 * float(beats) + steps.clock.close, number);
    return e;
}

// A slot's lives share the loop evenly, from a phase of its own.
epoch epoch_looped(uint number, uint lives, uint phase, float age)
{
    precise float share = float(phase) * 2.3283064e-10 + float(number) * reciprocal(float(lives));
    precise float birth = fraction(share + steps.clock.loop_start) * steps.clock.loop_steps;
    precise epoch e = epoch(int(birth), fraction(birth), 0.0, number);
    e.now = floor(e.birth + age * steps.clock.rate - steps.clock.close + 0.5) + steps.clock.close;
    return e;
}

// The time in seconds for fields whose waves were set for time 0.
float epoch_field_time(epoch e, float at)
{
    int step =
        LOOP != 0 ? e.step : ((e.step + FIELD_STEPS / 2) & (FIELD_STEPS - 1)) - FIELD_STEPS / 2;
    precise float time = (float(step) + at) * steps.clock.seconds;
    return time;
}

float epoch_key_time(epoch e, float at)
{
    precise float time = (float(e.step) + at) * steps.clock.seconds * schedule.key_rate;
#if LOOP
    time -= schedule.key_period * floor(time * reciprocal(schedule.key_period));
#endif
    return time;
}
