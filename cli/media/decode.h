// Picture files and decoded frames, as 8-bit RGBA. The caller frees the pixels.
#pragma once

#include "cli/media/picture_file.h"
#include "gles/scene/assets.h"

#include <libavutil/frame.h>

// Any format but SVG: upright, and converted to sRGB. Warns of whatever is left out. Errors don't
// name the file.
bool decode_picture_file(struct picture_file *file, int threads, struct image *image,
                         struct error *error);

// A frame of any pixel format. YUV follows its own tags, and is BT.601 without them. RGB and grey
// keep their values, rounded to 8 bits. The result doesn't depend on the CPU.
bool decode_frame(const AVFrame *frame, int threads, struct image *image, struct error *error);
