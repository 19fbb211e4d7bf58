// The stepper's uniforms and buffers, in C and GLSL. It follows layout.h.
#ifndef STEP_LAYOUT_H
#define STEP_LAYOUT_H

// Outside a loop, the fields repeat after this many steps, so that their time stays precise.
#define FIELD_STEPS 65536

// A chunk is these planes, each a uvec4 for every id. Without a shutter the last is left out.
#define STORED_POSITION 0u // at a whole step, and which of its slot's lives it is
#define STORED_VELOCITY 1u // there, and its step and level
#define STORED_CLOSE 2u    // where it is drawn, and its age, which is negative if it isn't
#define STORED_BIRTH 3u    // only with ancestors: when its level began, and its orbit
#define STORED_OPEN(ancestors) ((ancestors) > 0 ? 4u : 3u)

// Times are in steps.
BLOCK(step_clock_block)
{
    uint beat, beat_ticks, ticks_in; // outside a loop, time is counted in beats of three steps
    float tick;                      // of the schedule
    float close;                     // since the beat began, or in a loop since a step did
    float interval,
        kept_ago; // how long before that this part of the shutter opened, and the frame's
    float loop_start, loop_steps;
    float rate, seconds; // steps in a second, and its inverse
    uint most;           // that one dispatch keeps
};

BLOCK(step_source_block)
{
    wave_block waves[WAVE_COUNT];
    float onset_rate; // 1 over the seconds that the flow takes to set in
};

BLOCK(step_block)
{
    step_clock_block clock;
    step_source_block sources[4];
};

#endif
