// The readers behind point_file.h. Each stores every point, and sets the set's count, or with
// `only_probe` stops once it knows that the file starts well. Errors don't name the file.
#pragma once

#include "cli/media/intake.h"
#include "cli/media/point_sink.h"

struct point_reading {
    const char *path;
    int threads;
    bool only_probe;
    struct intake intake;
    struct point_sink sink;
    struct point_block block;
};

// After ply_header_starts.
bool point_ply_read(struct point_reading *reading, struct error *error);

bool point_text_read(struct point_reading *reading, struct error *error);
