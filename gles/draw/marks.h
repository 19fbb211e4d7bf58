// llvmpipe does an atomic one lane at a time, which would be most of its drawing. So there a shader
// only works out each box or round footprint, as a mark, and the host's threads add the pixels to
// the same sums. Each thread has rows of its own, so none needs an atomic.
#pragma once

#include "gles/draw/area.h"
#include "gles/system/swarm.h"

struct marks {
    GLuint buffer, labels;
    uint room;
};

// Whether a program with these features would have only such footprints.
bool marks_suit(const struct workshop *shop, const struct features *features);

// What a layer has left in the sums, so that the film can skip the rest.
struct trace {
    bool is_known; // nothing but marks was drawn
    bool carried;  // some sum wrapped round
    struct area area;
};

struct marking {
    struct swarm *swarm;
    const struct features *features;
    struct band band;
    GLuint sums, planes;
    int sample;
    bool after_specks; // they have been drawn
    struct trace *trace;
    bool left_some; // set if, under the feature `specks`, some particle wasn't one
};

bool marks_draw(struct marks *marks, struct marking *marking, struct error *error);
void marks_release(struct marks *marks);
