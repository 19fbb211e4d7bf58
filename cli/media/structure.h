// What a picture file's structure says, read without decoding it. FFmpeg's decoders don't report
// these things, or not in every version.
#pragma once

#include "gles/base/error.h"

#include <glib.h>
#include <libavcodec/codec_id.h>

struct container {
    const uint8_t *bytes; // borrowed
    size_t size;
    const char *format;   // its name, for messages
    enum AVCodecID codec; // though JPEG, TIFF and SVG go to libraries of their own
    int orientation;      // as in EXIF; a JPEG's or TIFF's comes with decoding
    bool has_clear_grey;  // a PNG of under 8 bits in which one level is transparent
    uint8_t clear_grey;
};

// Fails for a format that can't be read, and for a file that is plainly cut short or too large.
bool container_inspect(GBytes *file, struct container *container, struct error *error);

// The orientation in an EXIF block, or 0.
int exif_orientation(const uint8_t *bytes, size_t size);
