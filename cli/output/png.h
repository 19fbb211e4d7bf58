// PNG files from pixels in memory.
#pragma once

#include "gles/base/error.h"

#include <stdint.h>
#include <stdio.h>

struct png_layout {
    int width, height;
    int depth;  // 8, or 16 for native uint16_t
    bool alpha; // the pixels are RGBA either way, with rows packed; without it the file is RGB
};

// False, with errno set, if the stream fails.
bool png_encode(struct png_layout layout, const uint8_t *pixels, FILE *stream);

// As a staged file, in a folder that is made if it is missing.
bool png_save(const char *path, struct png_layout layout, const uint8_t *pixels,
              struct error *error);
