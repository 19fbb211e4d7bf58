// When the children of a morph's cells show. They come in showers: one for each transition that has
// a picture at the end where they are born.
#pragma once

#include "gles/scene/clock.h"

enum { SPARKS_MAX_SITES = 1 << 22 }; // cells, over all the showers that show at once

// Times are on the layer's own clock.
struct shower {
    int transition;
    int64_t origin;     // of the transition's own time
    int64_t first, end; // from the first birth, until nothing of the last shows
};

// The morph's own child among a layer and its ancestors, or NULL if their root is an emitter.
const struct layer *sparks_eldest(const struct scene *scene, int layer);

// For a layer that has such an ancestor, or is one. Steps a zeroed shower through them in order,
// and is false after the last.
bool sparks_next_shower(const struct scene *scene, int layer, struct shower *shower);

// How many showers can show at once: at least 1.
double sparks_generations(const struct scene *scene, int layer);
