// From a video's decoded frames to sRGB.
#pragma once

#include "cli/media/cicp.h"
#include "gles/scene/assets.h"

#include <libavutil/frame.h>

// For frames tagged like this one. NULL where their values are shown as they are.
struct cicp_tables *footage_color_tables(const AVFrame *frame, const char *path);

// The result doesn't depend on the CPU. The caller frees the pixels, even after a failure.
bool footage_color_convert(const AVFrame *frame, const struct cicp_tables *tables, int threads,
                           struct image *image, struct error *error);
