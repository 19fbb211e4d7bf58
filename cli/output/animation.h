// What animated WebP and PNG share. Each frame is a still picture of the rectangle that changed,
// which replaces what was there, alpha and all. Memory doesn't grow with the clip's length.
#pragma once

#include "cli/base/staged.h"
#include "cli/output/kind.h"

#include <glib.h>
#include <libavcodec/avcodec.h>

struct patch {
    int x, y, width, height;
    int64_t index, milliseconds;
    AVFrame *pixels;
    AVPacket *still; // a whole file in the format
    int code;        // from encoding it
};

struct animation_format {
    const char *name, *encoder;
    const char *options, *draft; // as in struct tuning
    const char *second_try;      // or NULL: more options, with which a still may come out smaller
    const char *const *settings; // the keys that --encoder-option may set; ends with NULL
    enum AVPixelFormat opaque, clear;
    int max_side, alignment; // of a patch's corner
    int64_t max_milliseconds, max_bytes;

    // Each adds to the file's bytes. The head is written again, once the file's size is known.
    void (*add_head)(GByteArray *bytes, const struct clip *clip, int64_t file_size);
    bool (*add_patch)(GByteArray *bytes, const struct patch *patch); // false for a faulty still
    void (*add_tail)(GByteArray *bytes);                             // or NULL
};

// The output's state.
struct animation {
    const struct animation_format *format;
    AVDictionary *options, *second_options; // the second are NULL unless they are to be tried
    struct staged *file;
    GByteArray *bytes; // on their way to the file
    int64_t size, frame_count;
    uint32_t *shown;       // the last frame
    struct patch *patches; // that wait to be encoded side by side
    int patch_count, capacity;
};

bool animation_create(struct output *output, const struct animation_format *format,
                      struct uptake *uptake, struct error *error);
bool animation_open(struct output *output, struct error *error);
bool animation_write(struct output *output, const struct frame *frame, struct error *error);
bool animation_finish(struct output *output, struct error *error);
void animation_destroy(struct output *output);
