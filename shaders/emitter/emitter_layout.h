// An emitter's own uniforms, in C and GLSL. It follows layout.h.
#ifndef EMITTER_LAYOUT_H
#define EMITTER_LAYOUT_H

// When the root emitter's slots are born. Wide numbers are two words, low first.
BLOCK(schedule_block)
{
    uvec4 start_step; // ticks from slot to slot: fraction, then a wide whole; looped, a wide phase
    uvec2 elapsed;    // ticks since slot 0 started; looped, x is a phase
    uvec2 loop;       // ticks
    uint least_period, generations, repeat, reseed;
    uint prewarm;
    float tick;        // seconds
    float since_stop;  // ticks; looped, where in the loop births stop
    float loop_time;   // ticks into the loop
    float first_start; // seconds; looped, a phase
    float key_time, key_rate, key_period;
    float trail_step; // seconds
    uint trail_segments;
    float trail_share, trail_taper, trail_fade;
    uint bursts, burst_count; // in the table, each with its wide tick and its phase in a loop
    uint first_burst, first_place, live_bursts; // `elapsed` is then ticks since time 0, or in a
                                                // loop since the first's time round began
    float twinkle_amount, twinkle_rate;
};

#endif
