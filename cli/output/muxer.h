// Writes a video's packets, and its sound, into a staged file.
#pragma once

#include "cli/base/staged.h"
#include "cli/media/audio.h"
#include "cli/output/container.h"

#include <libavformat/avformat.h>

struct muxer_plan {
    const struct container *container;
    const AVCodecParameters *video;
    AVRational rate;
    bool faststart;                 // an MP4's index goes first, so that it plays as it loads
    const struct soundtrack *track; // or NULL
    int64_t frame_count;            // of the whole scene, for the track's fades
};

struct muxer;

// Borrows the file, and leaves committing it to the caller.
struct muxer *muxer_create(const struct muxer_plan *plan, struct staged *file, struct error *error);
void muxer_destroy(struct muxer *muxer);

// Times count in steps of the plan's rate. Leaves the packet blank.
bool muxer_write_packet(struct muxer *muxer, AVPacket *packet, int64_t duration,
                        struct error *error);

// Adds the sound of one more frame, given its number in the scene. Does nothing without a track.
bool muxer_write_sound(struct muxer *muxer, int64_t number, struct error *error);

bool muxer_finish(struct muxer *muxer, struct error *error);
