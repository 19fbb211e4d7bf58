// How the renderer asks for pictures, so that only those in use are in memory.
#pragma once

#include "gles/base/error.h"
#include "gles/scene/model_points.h"
#include "gles/scene/scene.h"

#include <stddef.h>
#include <stdint.h>

// 8-bit sRGB RGBA with straight alpha, top row first, rows packed.
struct image {
    int width, height;
    uint8_t *pixels; // from malloc
};

// An image at a place in the frame, in pixels from its top left.
struct patch {
    struct image image;
    int left, top;
};

// Square cells, in scene units. On GRID_OUTPUT, each cell is exactly one output pixel.
struct grid {
    int columns, rows;
    double left, top; // the outer corner of cell (0, 0)
    double cell;
};

// One particle of a transition. Each visible cell is shown by exactly one particle. Others that
// share the cell have its colour with alpha 0. On a transparent cell, or on none, a particle has
// its other end's colour with alpha 0; none also has the other end's grid and cell.
struct cell_pair {
    uint16_t from[2], to[2]; // column and row
    uint8_t from_color[4], to_color[4];
};

// The least and the greatest column and row of some cells.
struct cell_box {
    bool present;
    int low[2], high[2];
};

// A particle's id is its index. Pairs are in reading order of `from`, which keeps drawing in cache.
struct transition {
    struct grid from, to;
    size_t count;
    struct cell_pair *pairs; // from malloc
    struct cell_box
        seen[2]; // of a video, all of whose cells are paired: those that a front crosses

    // At an end that is on a model, a pair has its size, as a float, in place of its cell, and the
    // grid has only a typical size. The homes lie in the pairs' memory; NULL without a model.
    bool on_model[2];
    struct model_home *homes[2];
};

struct screen; // see reel.h

// Called on the renderer's thread. The renderer frees what it is given.
struct assets {
    void *user;

    // With FIT_CONTAIN, the largest image of the picture's own shape inside width by height.
    // Otherwise exactly that size.
    bool (*load_image)(void *user, const struct picture *picture, int width, int height,
                       enum fit fit, struct image *image, struct error *error);

    // The particles that go from slide `index` to the next.
    bool (*load_transition)(void *user, const struct morph *morph, int index,
                            struct transition *transition, struct error *error);

    // For a slide that zooms, when a share of its hold has passed: a particle for every cell, seen
    // or not, that stays there. At 0 and at 1 the cells are those of its transitions.
    bool (*load_hold)(void *user, const struct morph *morph, int slide, double held,
                      struct transition *transition, struct error *error);

    // A picture layer's pixels, and the point of the frame that it is anchored by.
    bool (*load_overlay)(void *user, const struct overlay *overlay, struct patch *patch,
                         double pivot[2], struct error *error);

    // NULL for a picture that doesn't move. To the others, a video is its first frame, but for the
    // frames that a transition is matched by.
    struct reel *(*open_reel)(void *user, const struct screen *screen);

    bool (*load_tracing)(void *user, const struct route *route, struct tracing *tracing,
                         struct error *error);

    // At least one point, each with a colour, a size, and a normal of length 1 or 0. The model is
    // upright and centred, and its longest side or its sphere's diameter is 1.
    bool (*load_model)(void *user, const struct picture *model, struct sampling_plan plan,
                       struct point_set *points, struct error *error);

    // One of a points layer's files. `next` is the one that will probably be asked for after it.
    bool (*load_cloud)(void *user, int layer, int file, int next, struct cloud_points *points,
                       struct error *error);
};
