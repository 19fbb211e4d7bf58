// A layer in which pictures break into particles that build the next one.
#pragma once

#include "gles/scene/parts.h"

enum {
    MORPH_MAX_SECONDS = 600, // of one scatter or gather
    MORPH_MAX_GRAINS = 256,
};

#define MORPH_WORD "morph"

struct staging; // the caller's own type

struct slide {
    const struct picture *picture; // NULL is none
    double hold;
    double scatter, gather;        // of the transition to the next slide
    const struct staging *staging; // or NULL
    bool zooms;                    // it changes all through its hold
    double arrival;                // seconds of its hold over which its caption comes in, or 0
    bool moves;                    // it or its caption has a video in it, so a reel gives its cells
};

// Which particles leave, or land, before which.
struct order {
    enum order_by by; // with brightness or a mask, dark goes first
    double angle;     // direction: 0 sweeps to the right, 90 upward
    double center[2]; // radius
    double tilt;      // on a model: how far the direction leans toward the viewer
    double depth;     // on a model: the centre's z
    const struct picture *mask;
    bool reverse;
    double stagger; // the share of the scatter or gather over which turns are spread, to 0.95
    double ragged;  // how much noise breaks up the front, 0 to 1
    double detail;  // that noise's frequency, in cycles a unit
    double fray;    // the share of it that is each cell's own
};

enum motion { MOTION_SMOOTH, MOTION_CLASSIC };
enum match { MATCH_GRID, MATCH_TRANSPORT };
enum { GRID_OUTPUT = 0, GRID_SOURCE = -1 };

struct morph {
    // At least two, and no two neighbours both none. A lone picture is listed twice, and a loop
    // lists its first again at the end. After none, the scatter is simulated but takes no time. The
    // last has no scatter and no gather.
    struct slide *slides;
    int slide_count;
    bool has_models;
    double gloss; // of their highlights
    int bar;      // the beats in one, for which the holds have waited already; or 0

    // For whoever pairs the cells; the renderer doesn't read them.
    struct framing framing;
    int grid; // GRID_OUTPUT, GRID_SOURCE or a number of rows
    enum match match;
    double color_weight;

    enum motion motion;
    double pull, jitter; // classic only; the latter is in cells
    struct curl curl;
    bool has_crossfade;
    struct value crossfade; // timed number

    // Smooth only.
    struct order leave, land;
    double wind[3];         // units a second
    double burst;           // units a second, away from the centre
    double vortex;          // degrees a second, about the centre
    double center[2];       // of burst and vortex
    struct value diffusion; // drawn number: units a second, in a direction of each particle's own
    int grains;             // particles for each cell: a square

    // Curves over a flight, which fade out near a home. The numbers may be drawn too.
    struct value flight_size, flight_opacity; // factors
    struct value flight_color;                // laid over the particle's own by its alpha
    struct value flight_glow;                 // light given off in that colour
    bool flight_even;   // to none, each lives for the gather; from none, each has flown the scatter
    bool flight_mirror; // from none, the curves run backward
};

static inline bool morph_is_tinted(const struct morph *morph)
{
    return value_greatest(&morph->flight_color, 3) > 0 || !value_is_zero(&morph->flight_glow);
}
