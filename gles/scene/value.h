// A number, vector or colour that may differ between particles or change along a curve.
#pragma once

#include "shaders/choices.h"

#include <stdbool.h>

struct formula;

enum { VALUE_MAX_ENTRIES = 256 };

enum value_kind {
    VALUE_RANGE,   // one entry; a constant has low == high
    VALUE_EACH,    // entries taken in turn by particle id
    VALUE_PICK,    // one entry at random for each life
    VALUE_KEYS,    // keyframes, in rising order of `at`
    VALUE_FORMULA, // one entry, which bounds its results
};

// As in CSS. Where it overshoots, the value is held between `least` and `most`.
struct bezier {
    double x1, y1, x2, y2;
    double least, most;
};

// A number uses [0] and a vector [0..2]. A colour is sRGB-encoded, 0 to 1, with straight alpha.
// A vector draws each component by itself; a colour draws one point between low and high.
struct value_entry {
    double low[4], high[4];
    double at;      // seconds, or a share of a life or of a gradient
    enum ease ease; // of the way into this key
    struct bezier bezier;
};

struct value {
    enum value_kind kind;
    int count;   // 1 to VALUE_MAX_ENTRIES
    double bias; // a draw is raised to this power: 1 is uniform, more favours the low end
    struct value_entry *entries;
    int timed; // one more than its place in the scene's list of timed values, or 0
    const struct formula *formula;
    bool forever; // a life that never ends; its entry is the clip's length
};

// The keys' value at a place on their curve, which is flat beyond its ends. With a period above
// zero, the last key leads back to the first. Other kinds give their first entry.
struct value_entry value_at(const struct value *value, double at, double period);

// Whether keys never turn back between two places, so that they are still if both ends agree.
bool value_is_monotonic(const struct value *value, double from, double to);

// The least and greatest that one component can be.
double value_least(const struct value *value, int component);
double value_greatest(const struct value *value, int component);

// Whether a number or vector is zero for every particle at every time.
bool value_is_zero(const struct value *value);
