// Puts the line between two particles on the frame, and cuts it into strips of about equal work.
#pragma once

#include "gles/device/program.h"
#include "shaders/link/link_layout.h"

// False if nothing of it is in view. Its paint is its ends' colours times `tint`, which is linear
// and has the whole of the alpha.
bool line_project(const layer_block *layer, const link_end_block *from, const link_end_block *to,
                  double width, const double tint[4], line_block *line);

// The places along a line's major axis that are still to be cut.
struct line_walk {
    const line_block *line;
    struct band band;
    bool steep;
    double thickest; // pixels from its middle
    int next, end;
};

struct line_walk line_walk_start(const line_block *line, struct band band);

// Gives the next strip that may touch the band, without its line's index.
bool line_walk_next(struct line_walk *walk, uvec4 strip);
