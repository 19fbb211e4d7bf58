// What a picture file's structure says, read without decoding it. FFmpeg's decoders don't report
// these things, or not in every version.
#pragma once

#include "gles/base/error.h"

#include <glib.h>
#include <libavcodec/codec_id.h>

struct picture_file {
    const uint8_t *bytes; // borrowed
    size_t size;
    const char *format;     // its name, for messages
    enum AVCodecID codec;   // though PNG, JPEG, TIFF and SVG go to libraries of their own
    int orientation;        // as in EXIF; a JPEG's or TIFF's comes with decoding
    const uint8_t *profile; // what a PNG's iCCP chunk holds, or NULL
    size_t profile_size;
};

// Fails for a format that can't be read, and for a file that is plainly cut short or too large.
bool picture_file_inspect(GBytes *contents, struct picture_file *file, struct error *error);

// The orientation in an EXIF block, or 0.
int exif_orientation(const uint8_t *bytes, size_t size);
