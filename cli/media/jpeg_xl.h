// JPEG XL through libjxl.
#pragma once

#include "cli/media/picture_file.h"
#include "gles/scene/assets.h"

// The first frame. Also fills in the container's orientation.
bool jpeg_xl_decode(struct picture_file *file, int threads, struct image *image,
                    struct error *error);
