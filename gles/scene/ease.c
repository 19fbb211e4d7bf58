#include "gles/scene/ease.h"

#include <math.h>

// Any index of a loop's keys, which repeat. One at each end of the loop counts once.
static struct value_entry key_at(const struct value *value, int key, double period)
{
    int last = value->count - 1;
    if (period <= 0)
        return value->entries[key < 0 ? 0 : key > last ? last : key];
    bool closed = last > 0 && value->entries[last].at - value->entries[0].at >= period;
    int step = value->count - closed;
    double shift = 0;
    for (; key < 0; key += step)
        shift -= period;
    for (; key > last; key -= step)
        shift += period;
    struct value_entry entry = value->entries[key];
    entry.at += shift;
    return entry;
}

struct stretch_of_keys keys_around(const struct value *value, int key, double period)
{
    return (struct stretch_of_keys){key_at(value, key - 2, period), key_at(value, key - 1, period),
                                    key_at(value, key, period), key_at(value, key + 1, period)};
}

static double cubic(double a, double b, double c, double d, double t)
{
    double rest = 1 - t;
    return a + 3 * rest * t * (rest * (b - a) + t * (c - a)) + t * t * t * (d - a);
}

static double plain_ease(enum ease ease, double t)
{
    switch (ease) {
    case EASE_IN:
        return t * t * t;
    case EASE_OUT:
        return 1 - (1 - t) * (1 - t) * (1 - t);
    case EASE_IN_OUT:
        return t * t * (3 - 2 * t);
    case EASE_STEP:
        return 0;
    default:
        return t;
    }
}

static double end_of(const struct value_entry *entry, int end)
{
    return end < 4 ? entry->low[end] : entry->high[end - 4];
}

// A weighted harmonic mean of the slopes on both sides, and flat at a peak or an end. It is never
// so steep that the spline would pass a key.
static double slope_at(const struct value_entry *before, const struct value_entry *key,
                       const struct value_entry *after, int end)
{
    double rise = end_of(key, end) - end_of(before, end), run = key->at - before->at;
    double next_rise = end_of(after, end) - end_of(key, end), next_run = after->at - key->at;
    if (rise * next_rise <= 0)
        return 0;
    return 3 * (run + next_run) /
           ((run + 2 * next_run) * run / rise + (2 * run + next_run) * next_run / next_rise);
}

static double within_bounds(const struct bezier *bezier, double x)
{
    return fmin(fmax(x, bezier->least), bezier->most);
}

static double eased_end(const struct stretch_of_keys *keys, int end, double t)
{
    double from = end_of(&keys->from, end), to = end_of(&keys->to, end);
    double third = (keys->to.at - keys->from.at) / 3;
    const struct bezier *bezier = &keys->to.bezier;
    if (keys->to.ease == EASE_SMOOTH)
        return cubic(from, from + third * slope_at(&keys->before, &keys->from, &keys->to, end),
                     to - third * slope_at(&keys->from, &keys->to, &keys->after, end), to, t);
    if (keys->to.ease == EASE_BEZIER && from != to)
        return within_bounds(bezier, from + (to - from) * cubic(0, bezier->y1, bezier->y2, 1, t));
    return from + (to - from) * plain_ease(keys->to.ease, t);
}

struct value_entry ease_along(const struct stretch_of_keys *keys, double share)
{
    struct value_entry entry = {0};
    for (int i = 0; i < 4; i++) {
        entry.low[i] = eased_end(keys, i, share);
        entry.high[i] = eased_end(keys, i + 4, share);
    }
    if (keys->to.ease == EASE_BEZIER)
        share = cubic(0, keys->to.bezier.x1, keys->to.bezier.x2, 1, share);
    entry.at = keys->from.at + (keys->to.at - keys->from.at) * share;
    return entry;
}

struct value_entry ease_at(const struct stretch_of_keys *keys, double at)
{
    double t = (at - keys->from.at) / (keys->to.at - keys->from.at), share = 0, step = 1;
    if (keys->to.ease != EASE_BEZIER || t <= 0)
        return ease_along(keys, t);
    for (int i = 0; i < 50; i++) {
        step /= 2;
        share += cubic(0, keys->to.bezier.x1, keys->to.bezier.x2, 1, share + step) <= t ? step : 0;
    }
    return ease_along(keys, share);
}

bool ease_overshoots(const struct value_entry *to)
{
    const struct bezier *bezier = &to->bezier;
    return to->ease == EASE_BEZIER &&
           (fmin(bezier->y1, bezier->y2) < 0 || fmax(bezier->y1, bezier->y2) > 1);
}

// A Bezier stays among its control points.
double ease_extreme(const struct value_entry *from, const struct value_entry *to, int component,
                    bool highest)
{
    double (*further)(double, double) = highest ? fmax : fmin;
    double extreme = further(to->low[component], to->high[component]);
    for (int i = 0; i < 4 && ease_overshoots(to); i++) {
        double start = end_of(from, component + i / 2 * 4), end = end_of(to, component + i / 2 * 4);
        double control = start + (end - start) * (i % 2 ? to->bezier.y2 : to->bezier.y1);
        extreme = start == end ? extreme : further(extreme, within_bounds(&to->bezier, control));
    }
    return extreme;
}
