// What a picture file's structure says, read without decoding it. FFmpeg's decoders don't report
// these things, or not in every version.
#pragma once

#include "gles/base/error.h"

#include <glib.h>
#include <libavcodec/codec_id.h>

#define PICTURE_EXTRA_CHANNELS "channels other than colour and alpha are left out"

struct picture_file {
    const char *name;     // for warnings; borrowed
    const uint8_t *bytes; // borrowed
    size_t size;
    const char *format;     // its name, for messages
    enum AVCodecID codec;   // though only WebP, BMP and GIF go to FFmpeg
    int orientation;        // as in EXIF; in some formats it comes with decoding
    const uint8_t *profile; // what a PNG's iCCP chunk holds, or NULL
    size_t profile_size;
    const uint8_t *cicp; // the four bytes of a PNG's cICP chunk, or NULL
    bool is_animated;    // in some formats it comes with decoding
    bool is_cut;         // a GIF ends early, though after its first image
    bool is_converted;   // once a PNG or JPEG is decoded: its colours weren't stored as sRGB
};

// Fails for a format that can't be read, and for a file that is plainly cut short or too large.
bool picture_file_inspect(GBytes *contents, const char *name, struct picture_file *file,
                          struct error *error);

// Warns, with the file's name before the text.
void picture_file_warn(const struct picture_file *file, const char *text);

// The orientation in an EXIF block, or 0.
int exif_orientation(const uint8_t *bytes, size_t size);
