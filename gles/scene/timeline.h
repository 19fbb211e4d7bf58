// Where a morph is among its holds and transitions.
#pragma once

#include "gles/scene/clock.h"

// A hold is the start of the transition after it; the last hold is the end of the one before.
struct moment {
    int transition;
    int64_t time;   // into the transition, counting a scatter that takes no time
    int64_t length; // of the transition, likewise
    bool moving, ended;
    double held; // the share that has passed of the hold that it is in, or has just left
};

// For a time on the layer's own clock.
struct moment timeline_find(const struct morph *morph, int64_t time);

// The slide that is at rest and changing, or -1.
int timeline_zooming(const struct morph *morph, struct moment moment);

// From the first hold's start to the last one's end, in microseconds.
int64_t morph_length(const struct morph *morph);

// The first and last slides that a run of frames needs. Without slides, the last is before the
// first.
void timeline_slides(const struct scene *scene, const struct layer *layer, int64_t first_frame,
                     int64_t last_frame, int *first_slide, int *last_slide);
