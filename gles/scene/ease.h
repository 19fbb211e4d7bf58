// The way from one keyframe to the next.
#pragma once

#include "gles/scene/value.h"

// The keys around a stretch of a curve. Outside a loop, the first and last are their own outer
// neighbours.
struct stretch_of_keys {
    struct value_entry before, from, to, after;
};

// The stretch that leads into a key. In a loop, that into key 0 comes round from the last, and that
// into `count` goes round to the first.
struct stretch_of_keys keys_around(const struct value *value, int key, double period);

struct value_entry ease_at(const struct stretch_of_keys *keys, double at);

// A point on a Bezier or a spline, with its `at`. Even shares from 0 to 1 follow the curve closely
// even where it is steep.
struct value_entry ease_along(const struct stretch_of_keys *keys, double share);

// The lowest or highest that one component can reach on the way from one key to another.
double ease_extreme(const struct value_entry *from, const struct value_entry *to, int component,
                    bool highest);

// Whether the way into this key may pass beyond its ends, or turn back.
bool ease_overshoots(const struct value_entry *to);
