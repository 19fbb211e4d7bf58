// The lines of a drawing, as an emitter uses them, and the lines that it draws between particles.
#pragma once

#include "gles/scene/parts.h"

#include <stddef.h>

enum {
    TRACING_MAX_PIECES = 200000,
    LINKS_MAX_PARTICLES = 100000,
    LINKS_MAX_PAIRS = 20000000, // in one frame; more than 6000 particles can make
};

// A way along all of a drawing's lines, one after another.
struct route {
    const struct picture *picture;
    enum { TRACE_OUTLINE, TRACE_MIDDLE, TRACE_LETTERS } trace;
    enum { ROUTE_READING, ROUTE_FILE } order;
    struct value along; // born number: a share of the length, which starts again beyond 0 and 1
    double lift;        // the share of a gap between two lines that counts as length
    bool colored;
    bool adds_color; // as light, so that a black line is lost
};

// Adds a place on a route to an emitter's position.
struct follow {
    bool present;
    struct route route;
    double size[2], rotation[3];
};

struct links {
    bool present;
    struct value distance, width, opacity; // timed numbers
    struct value color;                    // timed colour
    double fade;                           // the share of the distance over which a line fades
    double ease; // seconds after a birth, and before a death, over which it does
};

struct traced_piece {
    double from[2], to[2]; // from the top left
    uint8_t color[4];      // sRGB
};

// A route as straight pieces, of which there is at least one, and none without length.
struct tracing {
    double width, height; // of the picture
    size_t count;
    struct traced_piece *pieces; // from malloc
};
