// Points in memory: a cloud's own, or those sampled from a mesh.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Which of a file's axes points up. The others are turned with it, never mirrored. Whoever reads
// the file settles UP_AUTO.
enum up { UP_Y, UP_Z, UP_MINUS_Y, UP_AUTO, UP_X, UP_MINUS_X, UP_MINUS_Z };
#define UP_WORDS "y", "z", "-y", "auto", "x", "-x", "-z"

static inline int up_axis(enum up up)
{
    return up == UP_X || up == UP_MINUS_X ? 0 : up == UP_Z || up == UP_MINUS_Z ? 2 : 1;
}

static inline float up_sign(enum up up)
{
    return up == UP_MINUS_X || up == UP_MINUS_Y || up == UP_MINUS_Z ? -1 : 1;
}

// Turns a vector from a file's axes to the scene's.
static inline void up_turn(enum up up, float v[3])
{
    float x = v[0], y = v[1], z = v[2], sign = up_sign(up);
    int axis = up_axis(up);
    v[0] = axis == 0 ? -sign * y : x;
    v[1] = sign * (axis == 0 ? x : axis == 1 ? y : z);
    v[2] = axis == 0 ? z : sign * (axis == 1 ? z : -y);
}

// Each array is from malloc, and all but the positions may be NULL. Every number is finite.
struct point_set {
    size_t count;
    float (*positions)[3];  // from the origin
    uint8_t (*colors)[4];   // sRGB, straight alpha
    float (*linear)[4];     // beside them, if the file has linear colours, which may be above 1
    float (*normals)[3];    // of any length, 0 too
    float *sizes;           // diameters, 0 or more
    float (*velocities)[3]; // units a second

    double origin[3];      // not 0 only where floats would otherwise lose the points' detail
    float low[3], high[3]; // of the positions; 0 without any
    bool splats;           // they were Gaussian splats
    bool only_alpha;       // their colours are white, for want of any
};

// Frees the arrays, and leaves the set empty.
void point_set_clear(struct point_set *set);

// Sets `low` and `high`.
void point_set_measure(struct point_set *set);

// Centres the points' box on 0, and scales its longest side to `size`. Sizes, velocities and bounds
// follow, and the origin becomes 0. It needs `low` and `high`.
void point_set_fit(struct point_set *set, double size);
