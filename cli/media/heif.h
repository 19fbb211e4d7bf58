// HEIC and AVIF through libheif.
#pragma once

#include "cli/media/picture_file.h"
#include "gles/scene/assets.h"

// The primary picture, which libheif crops and turns upright. These files' EXIF only repeats that.
bool heif_file_decode(struct picture_file *file, int threads, struct image *image,
                      struct error *error);
