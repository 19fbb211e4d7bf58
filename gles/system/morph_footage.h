// Keeps the colours of a morph's cells in step with the videos on its two slides.
#pragma once

#include "gles/scene/reel.h"
#include "gles/scene/timeline.h"
#include "gles/system/departures.h"
#include "gles/system/grains.h"
#include "gles/system/swarm.h"

struct moving_slide {
    struct reel *reel; // NULL for a still
    int slide;
    struct slide_times times;
    GLuint texture;
    int64_t from, until; // of the last shot that the cells took, on the layer's clock; or both 0
    bool keeps_alpha;    // as that shot said
};

// The cells that a transition was loaded into.
struct cell_chunks {
    const struct cell_chunk *chunks;
    int count;
};

struct morph_footage {
    struct moving_slide source, target;
    struct cell_chunks cells;
    struct departures *departures; // a list, which lasts until it stops
    GLuint *kept;                  // a buffer for each chunk, while either moves
    int kept_count;
    bool has_changed; // set whenever a colour may have
};

// Before a transition's turns are found, puts in the table the frames of masks that move.
bool morph_footage_mask(const struct swarm *swarm, const morph_block *block, int transition,
                        struct error *error);

// After a transition is loaded, and its turns are found. It starts zeroed.
bool morph_footage_start(struct morph_footage *footage, const struct swarm *swarm, int transition,
                         struct cell_chunks cells, struct error *error);

// For a time on the layer's clock.
bool morph_footage_follow(struct morph_footage *footage, const struct swarm *swarm, int64_t time,
                          struct error *error);

// Gives every cell the colour that it leaves with, or the one that it has as the gather ends. Where
// only colours change, those that leave after the departures' wanted time are left to it.
bool morph_footage_finish(struct morph_footage *footage, const struct swarm *swarm, bool landing,
                          struct departures *departures, struct error *error);

// Plays on to the wanted time of departures that are in its list. Leaves the morph's uniforms
// bound.
bool morph_footage_catch_up(struct departures *departures, const struct swarm *swarm,
                            struct error *error);

// Stopping leaves the videos open, since the next transition's source is this one's target.
void morph_footage_stop(struct morph_footage *footage);
void morph_footage_release(struct morph_footage *footage);
