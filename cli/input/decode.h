// Picture files and decoded frames, as 8-bit RGBA. The caller frees the pixels.
#pragma once

#include "cli/input/container.h"
#include "gles/assets.h"

#include <libavutil/frame.h>

enum decode_mode {
    DECODE_STORED, // the values in the file
    DECODE_SHOWN,  // upright, and converted to sRGB from any ICC profile
};

// PNG, JPEG, WebP, TIFF, BMP or GIF, told apart by content. Errors begin with the path.
bool decode_file(const char *path, enum decode_mode mode, int threads, struct image *image,
                 struct error *error);

// The same for a file already inspected, with errors that don't name it.
bool decode_container(struct container *file, enum decode_mode mode, int threads,
                      struct image *image, struct error *error);

// A frame of any pixel format. YUV follows its own tags, and is BT.601 without them. RGB and grey
// keep their values, rounded to 8 bits. The result doesn't depend on the CPU.
bool decode_frame(const AVFrame *frame, int threads, struct image *image, struct error *error);
