// A rectangle of a band's pixels. A zeroed one is empty.
#pragma once

#include <stdbool.h>

struct area {
    int left, top, right, bottom; // the last two are just outside it
};

static inline bool area_is_empty(struct area a)
{
    return a.left >= a.right || a.top >= a.bottom;
}

// The least that holds both.
static inline struct area area_union(struct area a, struct area b)
{
    if (area_is_empty(a) || area_is_empty(b))
        return area_is_empty(a) ? b : a;
    return (struct area){a.left < b.left ? a.left : b.left, a.top < b.top ? a.top : b.top,
                         a.right > b.right ? a.right : b.right,
                         a.bottom > b.bottom ? a.bottom : b.bottom};
}
