// PNG files from pixels in memory.
#pragma once

#include "gles/error.h"

#include <stdint.h>
#include <stdio.h>

struct png_layout {
    int width, height;
    int depth;  // 8, or 16 for native uint16_t
    bool alpha; // the pixels are RGBA either way, with rows packed; without it the file is RGB
};

// The filtered and deflated rows.
struct png_rows {
    uint8_t *bytes; // for g_free
    size_t size;
};

struct png_rows png_rows_pack(struct png_layout layout, const uint8_t *pixels);

// False, with errno set, if the stream fails.
bool png_rows_write(struct png_layout layout, struct png_rows rows, FILE *stream);

// Both, as a staged file in a folder that is made if it is missing.
bool png_save(const char *path, struct png_layout layout, const uint8_t *pixels,
              struct error *error);
