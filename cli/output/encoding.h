// Which encoder a video gets, fed with which pixels, under which options.
#pragma once

#include "cli/output/container.h"
#include "cli/output/kind.h"
#include "cli/output/tuning.h"

#include <libavcodec/avcodec.h>

struct encoding {
    const AVCodec *encoder;
    const struct tuning *tuning;
    enum AVPixelFormat format;
    AVDictionary *options; // for av_dict_free, whatever the result
    bool is_customised;    // some --encoder-option is among them
    bool answers_at_once;  // its threads are to share each frame, so that no packet lags
};

// Checks all that can be known without starting the encoder.
bool encoding_choose(struct encoding *encoding, const struct container *container,
                     const struct clip *clip, struct uptake *uptake, struct error *error);

// Errors are STATUS_BAD_INPUT, in the encoder's own words, or STATUS_OUTPUT for want of memory.
AVCodecContext *encoding_start(const struct encoding *encoding, const struct clip *clip,
                               struct error *error);

// Sets an --encoder-option on an encoder that isn't open, and fails if it refuses the value.
bool encoding_try_setting(AVCodecContext *trial, const char *key, const char *value,
                          struct error *error);

int encoding_apply_options(AVCodecContext *context, const AVDictionary *options);

// The libraries behind FFmpeg's encoders mostly say only that they failed. This gives
// AVERROR(ENOMEM) where that was why, provided that errno was cleared before the call.
int encoding_true_code(int code);

// For an encoder that failed at its work. Always false.
bool encoding_fail(const struct output *output, const char *encoder, int code, struct error *error);

// Frees an encoder that was started, at any point of its work, and clears the pointer.
void encoding_stop(AVCodecContext **encoder);

// A frame for the encoder, with no memory yet.
AVFrame *encoding_describe_planes(const AVCodecContext *encoder);

// The same with memory that may be written, reusing the last frame's if it can. Gives FFmpeg's
// code.
int encoding_ready_planes(const AVCodecContext *encoder, enum AVPixelFormat format,
                          AVFrame **planes);

// The rate as files store it.
AVRational encoding_rate(struct rational fps);
