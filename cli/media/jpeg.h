// JPEG through libjpeg. FFmpeg's decoder would turn CMYK to RGB before its profile could be
// applied, and accepts some truncated files.
#pragma once

#include "cli/media/decode.h"
#include "cli/media/structure.h"

// Also fills in the container's orientation.
bool jpeg_decode(struct container *file, int threads, struct image *image, struct error *error);
