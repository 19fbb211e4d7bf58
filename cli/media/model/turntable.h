// How a model stands, and how large it can be as it turns.
#pragma once

#include "gles/scene/model_points.h"

struct stance {
    enum up up;
    bool side_on; // its front is turned to the left
    double scale;
};

void stance_turn(struct stance stance, float v[3]);

// Of a model that is centred on 0.
struct places {
    const void *owner;
    size_t count;
    const float *(*at)(const void *owner, size_t index);
};

// The largest that stays in the plan's room through a whole turn about y. One that is much deeper
// than it is wide stands side on.
struct stance turntable_stance(struct places places, enum up up, struct sampling_plan plan);
