// A fast reader for the PNGs that frames nearly always are: 8-bit RGB or RGBA, not interlaced.
// Decoding is most of a comparison's work, and ISA-L inflates over twice as fast as zlib.
#pragma once

#include "gles/scene/assets.h"

// False, with the image left empty, for any other file or a damaged one.
bool plain_png_decode(const uint8_t *file, size_t size, struct image *image);
