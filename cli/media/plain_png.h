// A fast reader for the PNGs that frames nearly always are: 8-bit RGB or RGBA, not interlaced.
// Decoding is most of a comparison's work, and ISA-L inflates over twice as fast as zlib.
#pragma once

#include "gles/scene/assets.h"

// The values are the file format's.
enum row_filter { FILTER_NONE, FILTER_SUB, FILTER_UP, FILTER_AVERAGE, FILTER_PAETH, FILTER_COUNT };

// False, with the image left empty, for any other file or a damaged one.
bool plain_png_decode(const uint8_t *file, size_t size, struct image *image);
