// Time as a whole number of flicks, in which every usual frame, and a simulation step, is whole
// too.
#pragma once

#include "gles/scene/formula/formula.h"
#include "gles/scene/scene.h"

#define FLICKS INT64_C(705600000) // in a second

struct shutter {
    int64_t open, close;
};

int64_t flicks_from_seconds(double seconds);
int64_t flicks_from_rational(struct rational seconds);
double flicks_to_seconds(int64_t flicks);

// The length of the scene's whole frames.
int64_t clock_length(const struct scene *scene);
struct shutter clock_shutter(const struct scene *scene, int64_t frame);
struct shutter shutter_part(struct shutter whole, int part, int parts);

// A time less a delay; in a loop, within the first time round.
int64_t clock_local(const struct scene *scene, int64_t time, double delay);

// The keyframes' clock, which in a loop is stretched to the whole frames.
double clock_key_rate(const struct scene *scene);
double clock_key_time(const struct scene *scene, int64_t time, double delay);

// What a formula of a layer's, or for -1 of the scene's, knows at a time on the keyframes' clock.
struct formula_inputs clock_inputs(const struct scene *scene, int layer, double key_time);

// When a timed value's keyframes are read, and what any value is then. One that is drawn
// for each particle is a range.
double clock_timed(const struct scene *scene, const struct timed_value *timed, int64_t time);
struct value_entry clock_read(const struct scene *scene, const struct value *value, int64_t time);
