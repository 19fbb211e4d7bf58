// How the renderer asks for a moving picture. Times are in flicks, on the picture's own clock.
#pragma once

#include "gles/scene/assets.h"

enum { REEL_MAX_BIRTH_MEMORY = 30 }; // seconds

// Where a moving picture is shown, which settles its size.
struct screen {
    const struct picture *picture;
    int width, height; // as for load_image, unless it is one of the next two
    enum fit fit;
    const struct overlay *overlay;
    const struct morph *morph; // with a pixel for each cell of this slide
    int slide;
};

// The picture for a stretch of time. The first and the last may stretch without end.
struct shot {
    int64_t from, until;
    bool is_new;      // it isn't the one that was found last
    bool keeps_alpha; // only colours change from one shot to the next, but for a slide's zoom
    struct patch patch;
    double pivot[2]; // of a picture layer
};

struct reel {
    // The shot is borrowed until the next call. Those after it are made ready meanwhile: one every
    // `stride`, or with 0 all of them. Times may come in any order.
    const struct shot *(*find)(struct reel *reel, int64_t time, int64_t stride,
                               struct error *error);
    void (*close)(struct reel *reel);
    double *waited; // seconds spent in `find` are added here, if it isn't NULL
};

static inline void reel_close(struct reel **reel)
{
    if (*reel)
        (*reel)->close(*reel);
    *reel = NULL;
}

int64_t reel_frame_period(const struct scene *scene);

// For a picture that is seen once a frame.
const struct shot *reel_find_for_frame(struct reel *reel, const struct scene *scene, int64_t time,
                                       struct error *error);

// On the layer's clock.
struct slide_times {
    int64_t plays;    // when the slide's video starts
    int64_t arrives;  // when the gather into it ends
    int64_t scatters; // when its hold ends
};

struct slide_times reel_slide_times(const struct scene *scene, const struct morph *morph,
                                    int slide);

// The first and last times, in seconds, at which an emitter that doesn't loop has births. Either
// may be infinite.
void reel_birth_times(const struct emitter *root, double *first, double *last);

// How many seconds of the video on which its root is born a layer's particles can show at once.
double reel_birth_memory(const struct scene *scene, int layer);
