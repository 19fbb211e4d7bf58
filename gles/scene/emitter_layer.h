// A layer whose particles are born, live and die.
#pragma once

#include "gles/scene/point_set.h"
#include "gles/scene/props.h"
#include "gles/scene/route_parts.h"

#define EMITTER_WORD "emitter"

enum {
    EMITTER_MAX_DEPTH = 4,   // an emitter and three levels of children under it
    EMITTER_LIFE_RATIO = 64, // a life this much shorter than the longest may lose old children
    TRAIL_MAX_SEGMENTS = 256,
    STEPPED_MAX_LIFE = 600, // seconds
};
#define EMITTER_LEAST_PERIOD 0.001 // a slot is never reborn sooner than this

enum birth_weight { WEIGHT_ALPHA, WEIGHT_BRIGHTNESS };

struct birth {
    // A line runs from -size/2 to size/2. Discs, rings and pictures lie in the xy plane. A cloud is
    // a normal distribution, and its size is four standard deviations.
    enum birth_shape shape;
    struct value size;             // born vector; a picture is fitted inside x by y, and is z deep
    struct value rotation;         // born vector: about x, then y, then z
    bool surface;                  // box and sphere: only the skin
    double inner;                  // ring: the hole's share of the diameter
    const struct picture *picture; // or a model
    enum up up;
    enum birth_weight weight;
    double threshold; // brightness: the sRGB grey up to which nothing is born
    bool colored;     // particles take the picture's colour, times their own
    struct route route;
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

struct flow {
    struct curl curl;
    bool present;
    uint32_t seed;
    struct value velocity; // step vector, added to the curl
    double drift[3];       // the field's own velocity
    double onset;          // seconds of a life over which it sets in
};

enum spawn { SPAWN_DEATH, SPAWN_PATH, SPAWN_HIT };

enum { SPARKS_MAX_CELLS = 1000000 };
enum sparks_on { SPARKS_LEAVE, SPARKS_LAND };

// In a morph's own child, in place of a spawn.
struct sparks {
    enum sparks_on on;
    uint32_t cells; // how many of a picture's have children
};

// Every slot is born at each of these times, which rise. In a loop they lie within it.
struct bursts {
    enum { BURSTS_NONE, BURSTS_LISTED, BURSTS_ON_BEATS, BURSTS_ON_ONSETS } source;
    double *times;
    int count; // may be 0
};

struct emitter {
    uint64_t count;        // slots; in a child, particles for each life of a parent
    double density;        // the area of them all, in place of a size; or 0
    struct value life;     // drawn number
    struct value emission; // born number: the share of births that happen

    // A child has no schedule of its own, so it ignores these.
    double start[2]; // slot i starts at start[0] + (start[1] - start[0]) * i / count
    double every;    // between one slot's births; 0 is the slot's life. Never less than a life
    double stop;     // no births from this time on; INFINITY for never
    bool repeat, reseed, prewarm;
    struct bursts bursts; // in place of all those but `reseed`

    int parent; // the index of an earlier layer, or -1
    enum spawn spawn;
    struct hits hits;
    struct sparks sparks;
    bool inherit_color; // the parent's colour, times the child's own

    struct birth birth;
    struct follow follow;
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
    struct flow flow;
    struct value force; // step vector
    bool has_force;
    struct list attractors, colliders;

    struct value size_over_life, opacity_over_life; // curve numbers, which multiply
    struct value color_over_life;                   // curve colour, which multiplies
    struct trail trail;
    struct twinkle twinkle;
    struct links links;
};

// Whether it moves by steps from each birth, and not by a formula.
bool emitter_is_stepped(const struct emitter *emitter);

// For how long after one of its root's bursts anything of a layer can show.
double emitter_burst_reach(const struct scene *scene, int layer);

// How many of a slot's lives can have a trail or a child showing at once. A whole number.
double emitter_generations(const struct scene *scene, int layer);

// How many particles an emitter layer works out for a frame: parents, children, trail segments and
// the earlier lives that these outlast. Saturates above LAYER_MAX_PARTICLES, which is the limit.
uint64_t emitter_particle_count(const struct scene *scene, int layer);
