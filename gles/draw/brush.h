// Paints one mark into a band's sums, on the host. Operation for operation it does what
// shaders/draw/ does for a pixel of a box or a round footprint, so a change there is made here too.
#pragma once

#include "gles/base/lanes.h"
#include "gles/device/program.h"
#include "shaders/draw/mark_layout.h"

#include <stdatomic.h>

enum { BRUSH_LEAST_WIDTH = 4 }; // of a band

struct sheet {
    struct band band;
    word_lanes *sums; // as in shaders/draw/canvas.glsl
    uint *planes;
    atomic_bool *carried; // set where a sum wraps round
    bool averages, streaks, trail, occluded;
};

// Touches only the frame's rows from `top` up to `bottom`, which are inside the band.
void brush_paint(const struct sheet *sheet, const mark_block *mark, int top, int bottom);

// Asks the cache for the first pixels that painting the mark will touch.
void brush_foresee(const struct sheet *sheet, const mark_block *mark);
