// A clip's sound in short pieces, as render would mix it, whatever the file's format.
#pragma once

#include "cli/media/audio.h"

#include <glib.h>

enum { SOUND_PIECE_SECONDS = 2 };

struct tune {
    struct soundtrack track; // owns its path, which is NULL for silence
    int64_t length;          // in samples
    char id[17];             // changes when the sound does
};

struct tune tune_create(const struct soundtrack *track, const struct scene *scene);
struct tune tune_copy(const struct tune *tune);
void tune_release(struct tune *tune);

// Any thread may use it.
struct sound_feed;

struct sound_feed *sound_feed_create(void);
void sound_feed_destroy(struct sound_feed *feed);

// Interleaved 16-bit samples, low byte first. The last piece is short. NULL on failure.
GBytes *sound_feed_read(struct sound_feed *feed, const struct tune *tune, int64_t piece,
                        struct error *error);
