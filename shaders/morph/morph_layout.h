// A morph's own uniforms and buffers, in C and GLSL. It follows layout.h.
#ifndef MORPH_LAYOUT_H
#define MORPH_LAYOUT_H

#define MASK_SIDE 512u

// A chunk of a morph is these planes, each a uvec4 for every particle.
#define CELL_PAIR 0u  // struct cell_pair
#define CELL_STATE 1u // the simulation's position at a whole step, and two 16-bit turns
#define CELL_CLOSE 2u // position when the shutter closes, and size
#define CELL_OPEN 3u  // position when it opens, and how loose it is
#define CELL_COLOR 4u
#define CELL_PLANES 5u

BLOCK(order_block)
{
    vec2 direction, center;
    vec2 mask_scale;     // from the scene to a mask that is stretched over the frame
    float offset, scale; // take a direction's or a radius's measure to 0..1
    float stagger, ragged;
    uint mask, reverse;
};

// Times are in seconds into the transition.
BLOCK(morph_block)
{
    order_block leave, land;
    vec4 from_grid, to_grid; // left, top, cell
    vec3 wind;
    float burst;
    vec2 center;
    float vortex, diffusion;
    uint first_step, open_step, close_step, last_step; // the state is at the first
    float open_share, close_share;                     // of the next step
    float open_time, close_time;
    float scatter, gather, progress, crossfade; // a crossfade below 0 is none
    uint scatter_steps, step_count, from_none, to_none;
    float pull, flight_size, flight_opacity;
    uint landed;
};

#endif
