// Encodes the stretch of a soundtrack that goes with each frame of a video, so that the sound is
// cut wherever the picture is, and ends with it.
#pragma once

#include "cli/media/audio.h"

#include <libavcodec/avcodec.h>

struct sound;

// `frame_count` is the whole scene's, at whose ends the fades lie.
struct sound *sound_create(const char *encoder, const struct soundtrack *track, AVRational rate,
                           int64_t frame_count, struct error *error);
void sound_destroy(struct sound *sound);

const AVCodecContext *sound_encoder(const struct sound *sound);

// After either of these, call sound_take until it leaves the packet blank.
void sound_add_frame(struct sound *sound, int64_t number);
void sound_end(struct sound *sound);

bool sound_take(struct sound *sound, AVPacket *packet, struct error *error);
