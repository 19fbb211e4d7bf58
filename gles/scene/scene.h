// Everything that decides the pixels, as plain data with every default filled in.
// The origin is the frame's centre, y is up, z is toward the viewer, and the frame is 1 high.
// Times are in seconds, angles in degrees, and sizes are diameters.
//
// A value's comment says which kinds it may have:
//   timed  a constant, or keyframes read at the frame's time
//   drawn  a constant, a range, each or pick, drawn for each particle
//   look   drawn, or keyframes (of ranges too) read at the frame's time
//   born   drawn, or keyframes (of ranges too) read at the particle's birth
//   step   drawn, or keyframes (of ranges too) read at each step
//   curve  a constant, or keyframes from 0 to 1
// All but a curve may be a formula, which is read when keyframes would be.
//   flight drawn, or keyframes (of ranges too) from 0 to 1
#pragma once

#include "gles/scene/layer_types.h"
#include "gles/scene/lights.h"

enum {
    SCENE_MAX_SIDE = 16384,
    SCENE_MAX_LAYERS = 256, // children counted
    SCENE_MAX_SECONDS = 1000000,
    SCENE_MAX_SAMPLES = 256,
};
#define LAYER_MAX_PARTICLES (UINT64_C(1) << 31)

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
    double glint;
};

struct layer {
    enum layer_type type;
    const char *name; // or NULL
    bool hidden;      // none of it is drawn or casts a shadow; its children are their own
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
    struct value offset;    // look vector, added to where it is drawn
    struct value intensity; // timed number
    double softness;        // disc: 0 is a hard edge, 1 a glow
    double aspect;          // flat shapes: width over height
    struct value angle;     // drawn number
    struct value spin;      // drawn number, degrees a second
    bool tumble;            // angle and spin turn about an axis of each particle's own, not z
    struct sprite sprite;
    struct light light; // of its own
    bool lit;           // by the scene's lights
    double shadow;      // multiplies what it blocks of them
    double anisotropy;  // from -1 to 1: how much of their light it scatters forward

#define MEMBER(NAME, name) struct name name; // zero in a layer of another type
    LAYER_TYPES(MEMBER)
#undef MEMBER
};

struct camera {
    bool has_position;     // without one, it stands on +z from the target where the frame is 1 high
    struct value position; // timed vector
    struct value target;   // timed vector
    struct value fov;      // timed number, vertical
    struct value orbit, tilt, roll; // timed numbers: around the target, over it, about the view
    struct value aperture;          // timed number: the lens's diameter; 0 is all sharp
    double least_width;             // in frame heights; a narrower frame zooms out to show as much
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
    enum { BACKGROUND_LIGHT_OVER, BACKGROUND_LIGHT_ADD } light; // how added light meets it
};

struct bloom {
    struct value strength; // timed number; 0 is off
    double radius;         // of the widest glow
    double threshold;      // pictures and surfaces glow above this linear level; light always does
};

// Keyframes or a formula in time. Only those in the scene's list can be read, and the test of
// whether a frame has changed goes through the same list, so it can't overlook one.
struct timed_value {
    struct value keys;
    int layer; // whose delay they follow, or -1
};

struct scene {
    int width, height;
    struct rational fps;
    double duration; // as written; a loop's keyframes are stretched from it to the whole frames
    int64_t frame_count;
    bool loop;
    uint32_t seed; // for what layers share; each has its own too

    double shutter; // degrees, to 360; it closes at the frame's time
    int samples;    // 0 chooses for each layer
    enum { SOLID_BLUR_COPIES, SOLID_BLUR_SMOOTH } solid_blur;
    struct camera camera;
    struct list lights;   // of struct lamp
    struct value ambient; // timed colour
    struct volume volume;
    struct background background;
    struct value exposure; // timed number, in stops
    struct bloom bloom;
    double rolloff; // the top share of the range in which added light is compressed; 0 clips
    enum { HIGHLIGHTS_CHANNELS, HIGHLIGHTS_HUE } highlights;
    double whiten; // with hue: halvings of the way to white for each unit of light too much
    bool dither;

    bool has_footage;     // some picture is a video
    struct layer *layers; // in drawing order; a child follows its parent
    int layer_count;
    struct timed_value *timed;
    int timed_count;
};

// Whether the background's colour ever has alpha below 1, so that frames need an alpha channel.
static inline bool scene_is_transparent(const struct scene *scene)
{
    return value_least(&scene->background.color, 3) < 1;
}
