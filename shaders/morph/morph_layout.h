// A morph's own uniforms and buffers, in C and GLSL. It follows layout.h.
#ifndef MORPH_LAYOUT_H
#define MORPH_LAYOUT_H

#define MASK_SIDE 512u

// A chunk of a morph is these planes, each a uvec4 for every cell.
#define CELL_PAIR 0u  // struct cell_pair
#define CELL_STATE 1u // the simulation's position at a whole step, and two 16-bit turns
#define CELL_CLOSE 2u // position when the shutter closes, and size
#define CELL_OPEN 3u  // position when it opens, and how loose it is
#define CELL_COLOR 4u
#define CELL_PLANES 5u

// With a colour or a glow in flight, these too.
#define CELL_TINT 5u
#define CELL_FLIGHT 6u // glow, the share of its flight, how far it is from home, and 1 if split
#define TINTED_PLANES 7u

// With grains, these too. A cell is then a patch between its four corners.
#define CELL_ACROSS 7u // and for how many seconds its grains have wandered as the shutter closes
#define CELL_DOWN 8u   // ... and as it opens
#define CELL_TWIST 9u
#define CELL_CORNERS 10u // four of CELL_STATE
#define CELL_QUEUES 14u  // the cells in order of leaving, and of landing: a rank, then an index
#define GRAINED_PLANES 15u

// With models, these follow all the others.
#define MODEL_FROM 0u // struct model_home
#define MODEL_TO 1u
#define MODEL_NORMAL 2u // and how much it is a model's point, rather than a picture's cell
#define MODEL_PLANES 3u

#define RANK_BITS 12u // the top of a turn
#define INDEX_BITS 20u

BLOCK(order_block)
{
    vec2 direction, center;
    vec2 mask_scale;     // from the scene to a mask that is stretched over the frame
    float offset, scale; // take a direction's or a radius's measure to 0..1
    float stagger, ragged;
    uint mask, reverse;
    float detail, fray;
    vec3 heading; // on a model, in place of the direction
    float depth;
};

// The cells that are drawn as grains: those whose rank in one of the two queues is in a range.
BLOCK(split_block)
{
    uint landing, first, end;
};

// Times are in seconds into the transition.
BLOCK(morph_block)
{
    order_block leave, land;
    split_block split;
    vec4 from_grid, to_grid; // left, top, cell
    vec3 wind;
    float burst;
    vec2 center;
    float vortex, diffusion;                           // the latter is a fast grain's mean speed
    uint first_step, open_step, close_step, last_step; // the state is at the first
    float open_share, close_share;                     // of the next step
    float open_time, close_time;
    float scatter, gather, progress, crossfade; // a crossfade below 0 is none
    uint scatter_steps, step_count, from_none, to_none;
    float pull, jitter;
    uint landed;
    uint lingers;        // it flows on after its turn, as visible dust
    uint even, mirrored; // in this transition
    uint cell_count;
    uint from_model, to_model;
    float gloss;
    float tint_pace; // from a video: 1 over the seconds in which a cell that has left is tinted
};

#endif
