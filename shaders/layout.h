// What C and GLSL agree on. The structs are laid out by the std140 rules in both languages.
#ifndef LAYOUT_H
#define LAYOUT_H

#ifdef GL_ES
#define BLOCK(name) struct name
// Whether a pixel's colour is a weighted mean.
#define AVERAGES (BLEND == BLEND_MIX || BLEND == BLEND_VOLUME)
// Mesa inlines every call before it knows what the arguments are. What no level has is false
// without that, so that the calls which it guards cost no time to compile.
#define ANY_HAS(bits, bit) ((((bits.x | bits.y | bits.z | bits.w) >> (bit)) & 1) != 0)
#define HAS(bits, level, bit) (ANY_HAS(bits, bit) ? ((bits[level] >> (bit)) & 1) != 0 : false)
#else
#include "shaders/choices.h"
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

// ES promises only four storage bindings, so those that no program uses together share one.
#define STORAGE_SUMS 0
#define STORAGE_BLOOM 0
#define STORAGE_PLANES 1
#define STORAGE_MARKS 1
#define STORAGE_QUEUE 2
#define STORAGE_LABELS 2
#define STORAGE_FILM 2
#define STORAGE_RECORDS 2
#define STORAGE_CELLS 3
#define STORAGE_PIXELS 3

#define TABLE_WIDTH 2048u

// After a birth picture's pixels come the first and the last that a draw may pick, for each value
// of its top bits.
#define BIRTH_GUIDE_BITS 16u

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

// A morph keeps these where an emitter keeps values that it has no use for.
#define VALUE_DIFFUSION VALUE_SPEED
#define VALUE_FLIGHT_GLOW VALUE_DRAG
#define VALUE_FLIGHT_SIZE VALUE_SIZE_CURVE
#define VALUE_FLIGHT_OPACITY VALUE_OPACITY_CURVE
#define VALUE_FLIGHT_COLOR VALUE_COLOR_CURVE

#define STEP_RATE 60
#define WAVES_IN_OCTAVE 8
#define WAVE_COUNT 48
#define TURBULENCE_STEPS 16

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
    uint hits;                         // of its parent's, each of which has `count` children
    uint birth_jitter;                 // of a lattice of births, as a share of 2 to the power 32
    uint picture_first, picture_count; // table texels: running weight, colour, column, row
    vec2 picture_size;
    float turbulence_step, turbulence_rate;
    float floor_height, floor_bounce, floor_keep, count_share;
    uint follow_first; // in the table, as picture_first is for a birth on a path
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
    vec3 mirror; // the normal that reflects the light into the camera
    float glint;
    vec2 frame_center, half_size; // the latter for a particle of size 1
    vec2 key_times;               // where the shutter closes and opens, on the keyframes' clock
    vec2 sample_offset, lens_point;
    vec4 lens_patch;  // where its squared radius and its turns start, then how far they run
    vec4 lens_bounds; // that patch's least x and y, then its greatest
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
    source_block sources[4];
};

// A gradient with so few keys is read from uniforms, which llvmpipe does faster than from a table.
#define MOST_STOPS 4

BLOCK(film_block)
{
    vec4 background; // encoded, straight alpha
    uvec4 matte;
    vec4 stop_colors[MOST_STOPS];
    uvec4 stop_keys[MOST_STOPS]; // as in the table
    vec2 gradient_direction, gradient_offset;
    uvec2 bloom_size;
    uint gradient_first, gradient_count, bloom_shift;
    float bloom_strength, bloom_threshold, rolloff, whiten, dither;
    uint band_pixels;                          // the stride between planes
    uint deep_at, half_at, yuv_at, yuv_stride; // in words of the band's pixel buffer
    uint chroma_words;
};

#endif
