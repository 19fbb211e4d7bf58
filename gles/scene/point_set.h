// Points in memory: a cloud's own, or those sampled from a mesh.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Which of a file's axes points up. The others are turned with it, never mirrored.
enum up { UP_Y, UP_Z, UP_MINUS_Y };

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

// Stands the points upright, centres their box on 0, and scales its longest side to `size`.
// Normals, sizes, velocities and bounds follow, and the origin becomes 0. It needs `low` and
// `high`.
void point_set_fit(struct point_set *set, enum up up, double size);
