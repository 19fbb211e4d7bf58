#include "gles/scene/point_set.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void point_set_clear(struct point_set *set)
{
    free(set->positions);
    free(set->colors);
    free(set->linear);
    free(set->normals);
    free(set->sizes);
    free(set->velocities);
    *set = (struct point_set){0};
}

void point_set_measure(struct point_set *set)
{
    float low[3] = {0}, high[3] = {0};
    if (set->count) {
        memcpy(low, set->positions[0], sizeof low);
        memcpy(high, set->positions[0], sizeof high);
    }
    for (size_t i = 1; i < set->count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            float at = set->positions[i][axis];
            low[axis] = at < low[axis] ? at : low[axis];
            high[axis] = at > high[axis] ? at : high[axis];
        }
    }
    memcpy(set->low, low, sizeof low);
    memcpy(set->high, high, sizeof high);
}

static float scaled(double number, double scale)
{
    const double most = 1e30;
    double result = number * scale;
    return (float)(result > most ? most : result < -most ? -most : result);
}

static void move(float v[3], const double center[3], double scale)
{
    for (int axis = 0; axis < 3; axis++)
        v[axis] = scaled(v[axis] - center[axis], scale);
}

void point_set_fit(struct point_set *set, double size)
{
    static const double zero[3];
    double center[3], longest = 0;
    for (int axis = 0; axis < 3; axis++) {
        center[axis] = 0.5 * ((double)set->low[axis] + set->high[axis]);
        longest = fmax(longest, (double)set->high[axis] - set->low[axis]);
        set->origin[axis] = 0;
    }
    double scale = longest > 0 ? size / longest : 1;
    for (size_t i = 0; i < set->count; i++) {
        move(set->positions[i], center, scale);
        if (set->velocities)
            move(set->velocities[i], zero, scale);
        if (set->sizes)
            set->sizes[i] = scaled(set->sizes[i], scale);
    }
    point_set_measure(set);
}
