// The video file formats, and what each can hold.
#pragma once

#include <libavcodec/codec_id.h>
#include <stdbool.h>

struct container {
    const char *extension;
    const char *muxer;
    enum AVCodecID codecs[7]; // the first is the default; ends with AV_CODEC_ID_NONE
    bool quicktime;           // MP4 or its parent
    const char *sound_encoder;
};

// By the name's extension, in any case. NULL if it isn't a video's.
const struct container *container_for(const char *name);

bool container_holds(const struct container *container, enum AVCodecID codec);

// Which holds which codecs, for a message. Free it with g_free.
char *containers_describe(void);
