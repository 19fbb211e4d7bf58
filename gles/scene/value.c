#include "gles/scene/value.h"

#include <math.h>

static double ease_apply(enum ease ease, double t)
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

static struct value_entry entry_between(struct value_entry from, struct value_entry to, double at)
{
    double t = ease_apply(to.ease, (at - from.at) / (to.at - from.at));
    for (int i = 0; i < 4; i++) {
        from.low[i] += (to.low[i] - from.low[i]) * t;
        from.high[i] += (to.high[i] - from.high[i]) * t;
    }
    return from;
}

struct value_entry value_at(const struct value *value, double at, double period)
{
    struct value_entry first = value->entries[0];
    if (value->kind != VALUE_KEYS)
        return first;
    struct value_entry last = value->entries[value->count - 1];
    if (period > 0 && at < first.at) {
        last.at -= period;
        return last.at <= at ? entry_between(last, first, at) : first;
    }
    if (at <= first.at)
        return first;
    for (int i = 1; i < value->count; i++) {
        if (at < value->entries[i].at)
            return entry_between(value->entries[i - 1], value->entries[i], at);
    }
    first.at += period;
    return period > 0 && at < first.at ? entry_between(last, first, at) : last;
}

double value_least(const struct value *value, int component)
{
    double least = INFINITY;
    for (const struct value_entry *e = value->entries; e < value->entries + value->count; e++)
        least = fmin(least, fmin(e->low[component], e->high[component]));
    return least;
}

double value_greatest(const struct value *value, int component)
{
    double greatest = -INFINITY;
    for (const struct value_entry *e = value->entries; e < value->entries + value->count; e++)
        greatest = fmax(greatest, fmax(e->low[component], e->high[component]));
    return greatest;
}

bool value_is_zero(const struct value *value)
{
    bool zero = true;
    for (int i = 0; i < 3 && value->count > 0; i++)
        zero = zero && value_least(value, i) == 0 && value_greatest(value, i) == 0;
    return zero;
}
