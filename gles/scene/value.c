#include "gles/scene/value.h"

#include "gles/scene/ease.h"

#include <math.h>

struct value_entry value_at(const struct value *value, double at, double period)
{
    const struct value_entry *first = value->entries, *last = first + value->count - 1;
    if (value->kind != VALUE_KEYS)
        return *first;
    int key = 0;
    while (key < value->count && at >= value->entries[key].at)
        key++;
    if (at == first->at || (key == 0 && !(period > 0 && at >= last->at - period)))
        return *first;
    if (key == value->count && !(period > 0 && at < first->at + period))
        return *last;
    struct stretch_of_keys keys = keys_around(value, key, period);
    return ease_at(&keys, at);
}

// In a loop, the last key comes before the first.
static const struct value_entry *entry_before(const struct value *value, int entry)
{
    return &value->entries[(entry + value->count - 1) % value->count];
}

bool value_is_monotonic(const struct value *value, double from, double to)
{
    bool monotonic = from <= to;
    for (int i = 0; i < value->count && from < to; i++) {
        const struct value_entry *key = &value->entries[i], *before = entry_before(value, i);
        bool leading =
            i ? before->at <= from && to <= key->at : before->at <= from || to <= key->at;
        bool moving = false;
        for (int j = 0; j < 4; j++)
            moving = moving || before->low[j] != key->low[j] || before->high[j] != key->high[j];
        monotonic = monotonic && !(from < key->at && key->at < to) &&
                    !(leading && moving && ease_overshoots(key));
    }
    return monotonic;
}

double value_least(const struct value *value, int component)
{
    double least = INFINITY;
    for (int i = 0; i < value->count; i++)
        least =
            fmin(least, ease_extreme(entry_before(value, i), &value->entries[i], component, false));
    return least;
}

double value_greatest(const struct value *value, int component)
{
    double greatest = -INFINITY;
    for (int i = 0; i < value->count; i++)
        greatest = fmax(greatest,
                        ease_extreme(entry_before(value, i), &value->entries[i], component, true));
    return greatest;
}

bool value_is_zero(const struct value *value)
{
    bool zero = true;
    for (int i = 0; i < 3 && value->count > 0; i++)
        zero = zero && value_least(value, i) == 0 && value_greatest(value, i) == 0;
    return zero;
}
