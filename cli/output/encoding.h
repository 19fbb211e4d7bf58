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
};

// Checks all that can be known without starting the encoder.
bool encoding_choose(struct encoding *encoding, const struct container *container,
                     const struct clip *clip, struct uptake *uptake, struct error *error);

// Errors are STATUS_BAD_INPUT, in the encoder's own words, or STATUS_OUTPUT for want of memory.
AVCodecContext *encoding_start(const struct encoding *encoding, const struct clip *clip,
                               struct error *error);

// Words for a failure that came of too little memory, or else NULL. Clear errno before the call
// that gave the code.
const char *encoding_cause(int code);

// Frees an encoder that was started, at any point of its work, and clears the pointer.
void encoding_stop(AVCodecContext **encoder);

// The rate as files store it.
AVRational encoding_rate(struct rational fps);
