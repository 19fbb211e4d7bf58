// Decodes one stream of a local file through FFmpeg. A path is only ever a path, never a protocol
// or a pattern, and no format that could open another file is allowed.
#pragma once

#include "gles/base/error.h"

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>

enum media_kind {
    MEDIA_VIDEO, // with its alpha, in WebM too
    MEDIA_AUDIO,
    MEDIA_EXACT_AUDIO, // the same samples on every CPU, where FFmpeg has a decoder in integers
    MEDIA_FOOTAGE,     // video of a limited size, whose decoder fails rather than hide damage
};

enum {
    MEDIA_STRICT = AV_EF_CRCCHECK | AV_EF_EXPLODE, // such a decoder's `err_recognition`
    MEDIA_FOOTAGE_MAX_PIXELS = 1 << 26,            // in a frame
};

bool media_check_footage_size(const char *path, int64_t width, int64_t height, struct error *error);

// For callers to read, and to seek in.
struct media {
    enum media_kind kind;
    char *path;
    AVFormatContext *format;
    AVStream *stream;
    AVCodecContext *decoder;
    AVIOContext *io;
    AVPacket *packet;
    int file;
    int64_t position, size; // of the bytes that FFmpeg is shown
    int64_t packets_end;    // of the last one read, in the stream's time base; else INT64_MAX
};

// Errors begin with the path, and have STATUS_BAD_INPUT.
struct media *media_open(const char *path, enum media_kind kind, int threads, struct error *error);
void media_close(struct media *media);

enum media_result { MEDIA_FRAME, MEDIA_END, MEDIA_FAILED };

// Replaces what the frame holds with the stream's next.
enum media_result media_read(struct media *media, AVFrame *frame, struct error *error);
