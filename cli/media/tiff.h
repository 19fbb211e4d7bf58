// TIFF through libtiff. FFmpeg's decoder gives wrong pixels, with no error, for tiles, JPEG
// compression and deep CMYK.
#pragma once

#include "cli/media/decode.h"
#include "cli/media/picture_file.h"

// The first page. Also fills in the container's orientation.
bool tiff_decode(struct picture_file *file, int threads, struct image *image, struct error *error);
