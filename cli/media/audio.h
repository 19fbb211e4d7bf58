// Sound tracks, from any audio or video file. Errors are STATUS_BAD_INPUT and begin with the path.
#pragma once

#include "gles/base/error.h"
#include "gles/scene/scene.h"

struct soundtrack {
    const char *path;         // NULL is silence
    double start;             // how far into the track the clip begins, in seconds
    double fade_in, fade_out; // seconds at the clip's two ends

    // In place of what listening would find.
    double bpm; // or 0
    bool has_first_beat;
    double first_beat; // seconds into the track
};

// In seconds, exactly, as track_measure counts it.
bool audio_length(const char *path, struct rational *length, struct error *error);

enum { AUDIO_RATE = 48000, AUDIO_CHANNELS = 2 };

// A soundtrack laid along a clip: resampled, faded, and padded with silence.
struct audio;

// `length` is the clip's, in samples.
struct audio *audio_open(const struct soundtrack *sound, int64_t length, struct error *error);
void audio_close(struct audio *audio);

// Gives `count` interleaved samples from a place in the clip. Going back decodes from the start.
bool audio_read(struct audio *audio, int64_t first, int count, float *samples, struct error *error);
