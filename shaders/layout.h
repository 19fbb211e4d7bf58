// What C and GLSL agree on. The structs are laid out by the std140 rules in both languages.
#ifndef LAYOUT_H
#define LAYOUT_H

#ifdef GL_ES
#define BLOCK(name) struct name
#else
#define BLOCK(name)                                                                                \
    typedef struct name name;                                                                      \
    struct __attribute__((aligned(16))) name
typedef unsigned int uint;
typedef float vec2[2] __attribute__((aligned(8)));
typedef float vec3[3] __attribute__((aligned(16)));
typedef float vec4[4] __attribute__((aligned(16)));
typedef uint uvec2[2] __attribute__((aligned(8)));
typedef uint uvec4[4] __attribute__((aligned(16)));
#endif

#define GROUP_SIZE 128
#define CHUNK_MOST (1u << 20) // particles in one buffer of cells, or one queue

// Binding points.
#define UNIFORMS_LAYER 0
#define UNIFORMS_FILM 1
#define TEXTURE_TABLE 0
#define TEXTURE_PICTURE 1 // a layer's sprite, or the background
#define TEXTURE_RASTER 2
#define STORAGE_SUMS 0 // ES promises only four, so those that no program uses together share one
#define STORAGE_BLOOM 0
#define STORAGE_PLANES 1
#define STORAGE_QUEUE 2
#define STORAGE_FILM 2
#define STORAGE_RECORDS 2
#define STORAGE_CELLS 3
#define STORAGE_PIXELS 3

#define TABLE_WIDTH 2048u
#define MASK_SIDE 512u

// A sum of 1.0. Solid samples are not weighted, so they need more room above.
#define SUM_UNIT 4194304.0
#define SOLID_UNIT 1048576.0

// The veil has a cell for every 4 by 4 pixels of a band, and a border of three cells. Its sums are
// followed by as many texels of smoothed colour.
#define VEIL_CELLS(pixels) (((pixels) + 27u) >> 2)
#define VEIL_UNIT 16384.0

// The queue holds particles too large for one thread, in a list for each size class. It starts
// with each class's dispatch arguments and length.
#define QUEUE_CLASSES 3u
#define QUEUE_HEADER (4u * QUEUE_CLASSES)
#define QUEUE_ROW 32768u

// A chunk of a morph is these planes, each a uvec4 for every particle.
#define CELL_PAIR 0u  // struct cell_pair
#define CELL_STATE 1u // the simulation's position at a whole step, and two 16-bit turns
#define CELL_CLOSE 2u // position when the shutter closes, and size
#define CELL_OPEN 3u  // position when it opens, and how loose it is
#define CELL_COLOR 4u
#define CELL_PLANES 5u

#define STEP_RATE 60
#define WAVES_IN_OCTAVE 8
#define WAVE_COUNT 48
#define TURBULENCE_STEPS 16

// A source's values.
#define VALUE_SIZE 0
#define VALUE_COLOR 1
#define VALUE_OPACITY 2
#define VALUE_ANGLE 3
#define VALUE_SPIN 4
#define VALUE_LIFE 5 // in ticks
#define VALUE_POSITION 6
#define VALUE_VELOCITY 7
#define VALUE_DIRECTION 8
#define VALUE_SPREAD 9
#define VALUE_SPEED 10
#define VALUE_RADIAL_SPEED 11
#define VALUE_BIRTH_SIZE 12
#define VALUE_BIRTH_ROTATION 13
#define VALUE_ACCELERATION 14
#define VALUE_DRAG 15
#define VALUE_ORBIT 16
#define VALUE_SIZE_CURVE 17
#define VALUE_OPACITY_CURVE 18
#define VALUE_COLOR_CURVE 19
#define VALUE_COUNT 20

// A source's traits, as bit numbers.
#define TRAIT_CONE 0
#define TRAIT_RADIAL 1
#define TRAIT_TURNED_BIRTH 2
#define TRAIT_SURFACE 3
#define TRAIT_COLORED_BIRTH 4
#define TRAIT_DRAG 5
#define TRAIT_ORBIT 6
#define TRAIT_FLOOR 7
#define TRAIT_INHERIT_VELOCITY 8
#define TRAIT_INHERIT_COLOR 9
#define TRAIT_ON_PATH 10
#define TRAIT_DRAWN_COLOR 11

// Angles are in turns. An entry in the table is three texels: low, span, and for a key its place,
// its ease and 1 over the gap before it.
BLOCK(value_block)
{
    vec4 low, span;
    uint first, count; // of the entries
    float bias;
    uint picked, varies;
};

BLOCK(wave_block)
{
    vec3 number; // cycles a unit
    float phase;
    vec3 amplitude;
    float rate; // cycles a second
};

// An emitter, one of its ancestors, or what a morph shares with them.
BLOCK(source_block)
{
    value_block values[VALUE_COUNT];
    wave_block waves[WAVE_COUNT];
    vec4 linear_color, linear_tint; // the colour and its curve, where each is just one
    vec3 wind;
    float inherit_velocity;
    vec3 orbit_axis;
    float orbit_falloff;
    vec3 orbit_center;
    float inner;
    uint seed, count;
    uint picture_first, picture_count; // table texels: running weight, colour, column, row
    vec2 picture_size;
    float turbulence_step, turbulence_rate;
    float floor_height, floor_bounce, floor_keep, count_share;
};

// When the root emitter's slots are born. Wide numbers are two words, low first.
BLOCK(schedule_block)
{
    uvec4 start_step; // ticks from slot to slot: fraction, then a wide whole; looped, a wide phase
    uvec2 elapsed;    // ticks since slot 0 started; looped, x is a phase
    uvec2 loop;       // ticks
    uint least_period, generations, repeat, reseed;
    uint prewarm;
    float tick;       // seconds
    float since_stop; // ticks; looped, where in the loop births stop
    float loop_time;  // ticks into the loop
    float key_time, key_rate, key_period;
    float trail_step; // seconds
    uint trail_segments;
    float trail_share, trail_taper, trail_fade;
    float twinkle_amount, twinkle_rate;
};

BLOCK(order_block)
{
    vec2 direction, center;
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

// From a layer's space to the camera's: x right, y down, z ahead.
BLOCK(view_block)
{
    vec4 rows[3];
    float focal; // pixels
};

BLOCK(layer_block)
{
    view_block open, close;
    vec4 basis[3]; // an unturned particle's right, up and front, as the camera sees them
    vec3 light_direction;
    float softness;
    vec3 light_color;
    float fill; // the share of its circle that a soft disc's light would fill
    vec3 ambient;
    float reference_depth;
    vec2 frame_center, half_size; // the latter for a particle of size 1
    vec2 sample_offset, lens_point;
    float aperture, focus_nearness; // a radius, and 1 over the sharp distance
    float interval;                 // seconds from open to close
    float snap, snap_step;
    float sample_share;
    uint sample_number;
    uint aligned; // the axes are the frame's
    uint sprite_columns, sprite_frames, sprite_levels, sprite_shuffle;
    float sprite_rate, sprite_plays;
    float size_scale;
    uint sized;
    schedule_block schedule;
    morph_block morph;
    source_block sources[4];
};

BLOCK(film_block)
{
    vec4 background; // encoded, straight alpha
    uvec4 matte;
    vec2 gradient_direction, gradient_offset;
    uvec2 bloom_size;
    uint gradient_first, gradient_count, bloom_shift;
    float bloom_strength, bloom_threshold, rolloff, dither;
    uint band_pixels;                          // the stride between planes
    uint deep_at, half_at, yuv_at, yuv_stride; // in words of the band's pixel buffer
    uint chroma_words;
};

#endif
