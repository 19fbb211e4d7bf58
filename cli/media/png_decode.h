// Every PNG is read here. Errors don't name the file.
#pragma once

#include "cli/media/picture_file.h"
#include "gles/scene/assets.h"

// The stored values. If the file has 16 bits, `deep` gets its RGBA at that depth too. Whatever the
// result, free the pixels, and g_free `deep`.
bool png_decode_stored(const uint8_t *bytes, size_t size, struct image *image, uint16_t **deep,
                       struct error *error);

// The same, converted to sRGB from any profile or cICP chunk, and then rounded to 8 bits.
// The file may stop once it has given every pixel.
bool png_decode(struct picture_file *file, int threads, struct image *image, struct error *error);
