// A points layer: the points of a file, or of a file for each frame.
#pragma once

#include "gles/scene/parts.h"
#include "gles/scene/point_set.h"

#define CLOUD_WORD "points"

struct cloud {
    int file_count;
    struct rational fps; // of the files; 0 is the scene's
    bool repeats;
    double density;          // in place of a size, or 0
    struct value size_scale; // timed number
    double velocity_scale;
    double plain_color[4]; // sRGB, for a file that has none

    // For whoever loads the files; the renderer doesn't read these.
    const char **files;
    bool is_artwork;   // the one file is a name
    const char *place; // in the preset
    enum up up;
    double origin[3];
    bool fits;
    double fit[2]; // the width and height of an upright oval
    double fill;   // a share of the frame, or 0
};

// One file's points, in the layer's space.
struct cloud_points {
    struct point_set set;

    // These are the same for every file. Each is known only where the layer has a use for it.
    double covering_size; // at which points would just hide what is behind them
    size_t fullest;       // the count that a density is shared among
};

// Which file shows at a time on the scene's clock.
struct cloud_turn {
    int file;
    int64_t since; // flicks that its points have moved on by their velocities
};

struct cloud_turn cloud_turn_at(const struct scene *scene, int layer, int64_t time);

// In seconds: of the longest sequence of files in the scene, or else 0. A delay counts, except in a
// loop, which it only shifts.
struct rational cloud_longest(const struct scene *scene);
