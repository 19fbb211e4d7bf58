// Scales and converts planar YUV in one pass, which is several times quicker than making RGB of
// every pixel first. The result doesn't depend on the CPU, or on the number of threads.
#pragma once

#include "cli/media/cicp.h"
#include "cli/media/image.h"

#include <libavutil/frame.h>

// Three planes, of 8 to 16 bits, with no alpha.
bool footage_planes_are_plain(const AVFrame *frame);

// Whether, at the frame's own size, the result is within a level of FFmpeg's bicubic conversion.
// That rounds the places of chroma where a side is odd, and clips colours so strong that they ring
// past the top of their range.
bool footage_planes_match_ffmpeg(const AVFrame *frame);

// The view is of the frame as it is stored. `tables` may be NULL.
bool footage_planes_render(const AVFrame *frame, const struct cicp_tables *tables, struct view view,
                           int threads, struct image *image, struct error *error);
