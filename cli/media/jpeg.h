// JPEG through libjpeg. FFmpeg's decoder would turn CMYK to RGB before its profile could be
// applied, and accepts some truncated files.
#pragma once

#include "cli/media/decode.h"
#include "cli/media/picture_file.h"

// Also fills in the container's orientation.
bool jpeg_decode(struct picture_file *file, int threads, struct image *image, struct error *error);
