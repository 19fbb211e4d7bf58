// What stands in a stepped emitter's way, or pulls at its particles.
#pragma once

#include "gles/scene/parts.h"

enum { MAX_ATTRACTORS = 8, MAX_COLLIDERS = 8, MAX_HITS = 16 };

// Its pull is that of an even ball: greatest at the radius, falling in proportion toward the centre
// and by the inverse square beyond. Every value is timed.
struct attractor {
    struct value position, axis;  // vectors
    struct value strength, swirl; // accelerations at the radius: inward, and round the axis
    struct value radius;
};

struct collider {
    enum collider_shape shape;     // a plane is solid below its y of 0
    struct value position;         // timed vector
    struct value size;             // timed vector; a z of 0 has no end
    struct value rotation;         // timed vector: about x, then y, then z
    const struct picture *picture; // fitted inside x by y
    double bounce, friction;
    bool kill;
};

// In a child that is born on its parent's impacts.
struct hits {
    uint32_t count; // how many of a life's first ones
    double least_speed;
};
