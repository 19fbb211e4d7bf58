// Everything that decides the pixels, as plain data with every default filled in.
// The origin is the frame's centre, y is up, z is toward the viewer, and the frame is 1 high.
// Times are in seconds, angles in degrees, and sizes are diameters.
//
// A value's comment says which kinds it may have:
//   timed  a constant, or keyframes read at the frame's time
//   drawn  a constant, a range, each or pick, drawn for each particle
//   look   drawn, or keyframes (of ranges too) read at the frame's time
//   born   drawn, or keyframes (of ranges too) read at the particle's birth
//   curve  a constant, or keyframes from 0 to 1
#pragma once

#include "gles/scene/value.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    SCENE_MAX_SIDE = 16384,
    SCENE_MAX_LAYERS = 256, // children counted
    SCENE_MAX_SECONDS = 1000000,
    SCENE_MAX_SAMPLES = 256,
    EMITTER_MAX_DEPTH = 4,   // an emitter and three levels of children under it
    EMITTER_LIFE_RATIO = 64, // a life this much shorter than the longest may lose old children
    TRAIL_MAX_SEGMENTS = 256,
    CURL_MAX_OCTAVES = 6,
    MORPH_MAX_SECONDS = 600, // of one scatter or gather
};
#define LAYER_MAX_PARTICLES (UINT64_C(1) << 31)
#define EMITTER_LEAST_PERIOD 0.001 // a slot is never reborn sooner than this

struct picture; // the caller's own type; the renderer only hands it back

struct rational {
    int64_t numerator, denominator;
};

enum fit { FIT_CONTAIN, FIT_COVER, FIT_STRETCH };

struct curl {
    double strength; // RMS speed, units a second
    double size;     // of the largest swirls
    int octaves;
    double roughness; // each octave's speed, as a share of the one before
    double depth;     // how freely it moves along z, 0 to 1
    double evolve;    // how fast the field changes, in cycles a second
};

enum birth_shape {
    BIRTH_POINT,
    BIRTH_LINE, // from -size/2 to size/2
    BIRTH_BOX,
    BIRTH_DISC, // in the xy plane, like the ring and the picture
    BIRTH_RING,
    BIRTH_SPHERE,
    BIRTH_CLOUD, // a normal distribution; size is four standard deviations
    BIRTH_PICTURE,
};

enum birth_weight { WEIGHT_ALPHA, WEIGHT_BRIGHTNESS };

struct birth {
    enum birth_shape shape;
    struct value size;     // born vector; a picture is fitted inside x by y, and is z deep
    struct value rotation; // born vector: about x, then y, then z
    bool surface;          // box and sphere: only the skin
    double inner;          // ring: the hole's share of the diameter
    const struct picture *picture;
    enum birth_weight weight;
    bool colored; // particles take the picture's colour, times their own
};

struct orbit {
    struct value speed; // drawn number, degrees a second
    double axis[3], center[3];
    double falloff; // speed is divided by 1 + falloff * (distance from the axis at birth)
};

struct floor {
    bool present;
    double height;
    double bounce;   // the share of vertical speed that a bounce keeps
    double friction; // the share of horizontal speed that a bounce takes
};

struct trail {
    double length; // seconds; 0 is none. Not with BLEND_SOLID
    int segments;
    double taper, fade; // the share of size and of opacity lost at the tail
};

struct twinkle {
    double amount; // 0 to 1
    double rate;   // flickers a second
};

enum spawn { SPAWN_DEATH, SPAWN_PATH };

struct emitter {
    uint64_t count;    // slots; in a child, particles for each life of a parent
    struct value life; // drawn number

    // A child has no schedule of its own, so it ignores these.
    double start[2]; // slot i starts at start[0] + (start[1] - start[0]) * i / count
    double every;    // between one slot's births; 0 is the slot's life. Never less than a life
    double stop;     // no births from this time on; INFINITY for never
    bool repeat, reseed, prewarm;

    int parent; // the index of an earlier layer, or -1
    enum spawn spawn;
    bool inherit_color; // the parent's colour, times the child's own

    struct birth birth;
    struct value position;     // born vector; in a child, from the parent
    struct value velocity;     // born vector
    struct value direction;    // born vector
    struct value spread;       // born number: the cone's half angle, to 180
    struct value speed;        // born number, along the direction
    struct value radial_speed; // born number, away from the birth shape's centre
    double inherit_velocity;   // the share taken from an animated position, or from the parent

    struct value acceleration; // drawn vector
    struct value drag;         // drawn number, a second
    double wind[3];            // the velocity that drag pulls toward
    struct orbit orbit;
    struct floor floor;
    struct curl turbulence;

    struct value size_over_life, opacity_over_life; // curve numbers, which multiply
    struct value color_over_life;                   // curve colour, which multiplies
    struct trail trail;
    struct twinkle twinkle;
};

struct slide {
    const struct picture *picture; // NULL is none
    double hold;
    double scatter, gather; // of the transition to the next slide
};

enum order_by {
    ORDER_DIRECTION,
    ORDER_RADIUS,
    ORDER_BRIGHTNESS, // dark first
    ORDER_NOISE,
    ORDER_RANDOM,
    ORDER_MASK, // dark first
};

// Which particles leave, or land, before which.
struct order {
    enum order_by by;
    double angle;     // direction: 0 sweeps to the right, 90 upward
    double center[2]; // radius
    const struct picture *mask;
    bool reverse;
    double stagger; // the share of the scatter or gather over which turns are spread, to 0.95
    double ragged;  // how much noise breaks up the front, 0 to 1
};

enum motion { MOTION_SMOOTH, MOTION_CLASSIC };
enum match { MATCH_GRID, MATCH_TRANSPORT };
enum { GRID_OUTPUT = 0, GRID_SOURCE = -1 };

struct morph {
    // At least two, and no two neighbours both none. A lone picture is listed twice, and a loop
    // lists its first again at the end. After none, the scatter is simulated but takes no time.
    struct slide *slides;
    int slide_count;

    // For whoever pairs the cells; the renderer doesn't read them.
    enum fit fit;
    double scale;
    int grid; // GRID_OUTPUT, GRID_SOURCE or a number of rows
    enum match match;
    double color_weight;

    enum motion motion;
    double pull; // classic only
    struct curl curl;
    bool has_crossfade;
    struct value crossfade; // timed number

    // Smooth only.
    struct order leave, land;
    double wind[3];                     // units a second
    double burst;                       // units a second, away from the centre
    double vortex;                      // degrees a second, about the centre
    double center[2];                   // of burst and vortex
    double diffusion;                   // units a second, in a direction of each particle's own
    double flight_size, flight_opacity; // factors when far from both homes
};

enum layer_type { LAYER_EMITTER, LAYER_MORPH };
enum blend { BLEND_ADD, BLEND_MIX, BLEND_SOLID };
enum shape { SHAPE_DISC, SHAPE_SQUARE, SHAPE_CUBE, SHAPE_SPRITE };

struct transform {
    struct value position, rotation, scale; // timed vectors
};

struct sprite {
    const struct picture *picture;
    int columns, rows; // of a flipbook, read like text; each at most 64
    double rate;       // frames a second; 0 plays the book once in a life or a flight
    bool shuffle;      // each particle starts at a frame of its own
    bool still;        // each particle keeps its first frame
};

struct light {
    bool present;
    struct value direction;      // timed vector, toward the light
    struct value color, ambient; // timed colours
};

struct layer {
    enum layer_type type;
    const char *name; // or NULL
    uint32_t seed;    // a hash of the scene's seed, the layer's own, and its name or else its place

    // A child has its parent's.
    double delay; // the layer's time, keyframes included, is the scene's less this
    struct transform transform;

    enum blend blend;
    enum shape shape;
    bool has_size;          // without one, a morph's particles tile
    struct value size;      // look number
    struct value color;     // look colour; in a morph it multiplies the picture's
    struct value opacity;   // look number, 0 to 1
    struct value intensity; // timed number
    double softness;        // disc: 0 is a hard edge, 1 a glow
    double aspect;          // flat shapes: width over height
    struct value angle;     // drawn number
    struct value spin;      // drawn number, degrees a second
    bool tumble;            // angle and spin turn about an axis of each particle's own, not z
    struct sprite sprite;
    struct light light;

    struct emitter emitter;
    struct morph morph;
};

struct camera {
    bool has_position;     // without one, it stands on +z from the target where the frame is 1 high
    struct value position; // timed vector
    struct value target;   // timed vector
    struct value fov;      // timed number, vertical
    struct value orbit, tilt, roll; // timed numbers: around the target, over it, about the view
    struct value aperture;          // timed number: the lens's diameter; 0 is all sharp
    bool has_focus;                 // without one, the target is sharp
    struct value focus;             // timed number: the distance that is sharp
};

struct background {
    struct value color; // timed colour; under the gradient or picture
    bool has_gradient;
    struct value gradient; // curve colour
    double angle;          // 0 runs to the right, 90 upward
    bool radial;           // from the centre to the corners
    const struct picture *picture;
    enum fit fit;
};

struct bloom {
    struct value strength; // timed number; 0 is off
    double radius;         // of the widest glow
    double threshold;      // pictures and surfaces glow above this linear level; light always does
};

struct scene {
    int width, height;
    struct rational fps;
    double duration; // as written; a loop's keyframes are stretched from it to the whole frames
    int64_t frame_count;
    bool loop;

    double shutter; // degrees, to 360; it closes at the frame's time
    int samples;    // 0 chooses for each layer
    struct camera camera;
    struct background background;
    struct value exposure; // timed number, in stops
    struct bloom bloom;
    double rolloff; // the top share of the range in which added light is compressed; 0 clips
    bool dither;

    struct layer *layers; // in drawing order; a child follows its parent
    int layer_count;
};

// Whether the background's colour ever has alpha below 1, so that frames need an alpha channel.
bool scene_is_transparent(const struct scene *scene);

// From the first hold's start to the last one's end, in microseconds.
int64_t morph_length(const struct morph *morph);

// How many of a slot's lives can have a trail or a child showing at once. A whole number.
double emitter_generations(const struct scene *scene, int layer);

// How many particles an emitter layer works out for a frame: parents, children, trail segments and
// the earlier lives that these outlast. Saturates above LAYER_MAX_PARTICLES, which is the limit.
uint64_t emitter_particle_count(const struct scene *scene, int layer);
