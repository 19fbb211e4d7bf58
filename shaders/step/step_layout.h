// The stepper's uniforms and buffers, in C and GLSL. It follows layout.h.
#ifndef STEP_LAYOUT_H
#define STEP_LAYOUT_H

// Outside a loop, the fields repeat after this many steps, so that their time stays precise.
#define FIELD_STEPS 65536

#define STEPS_AHEAD 6 // of the present, that the search for a birth may reach

// A chunk is these planes, each a uvec4 for every id. Without a shutter the last is left out.
#define STORED_POSITION 0u // at a whole step, and which of its slot's lives it is
#define STORED_VELOCITY 1u // there, and its step, its level and whether it is dead
#define STORED_CLOSE 2u    // where it is drawn, and its age, which is negative if it isn't
#define STORED_BIRTH 3u    // only with ancestors: when its level began, its orbit and its hits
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

BLOCK(collider_block)
{
    vec2 middle;         // of a picture's field, in its pixels
    uint first, columns; // of that field in the table
    float pixel_share;   // a pixel, as a share of half the width
    float bounce, keep;  // of the speeds into it and along it
    float grip;          // the coefficient of friction
    int shape;
    uint kills;
};

BLOCK(step_source_block)
{
    wave_block waves[WAVE_COUNT];
    collider_block colliders[9]; // the floor follows the others
    uint attractor_count, collider_count;
    uint props_first, props_stride, props_mask; // of their ring in the table
    float least_speed;                          // of the hits that it is born on
    float onset_rate;                           // 1 over the seconds that the flow takes to set in
};

BLOCK(step_block)
{
    step_clock_block clock;
    step_source_block sources[4];
};

#endif
