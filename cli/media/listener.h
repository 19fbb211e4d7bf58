// How a preset asks for what it hears. The track is analysed at the first question, and never if
// there is none. Without a track, every answer is that of silence. Asking twice gives the same
// signal. Answers last as long as the listener; on failure they are NULL or false.
#pragma once

#include "cli/media/audio.h"
#include "gles/scene/sound.h"

enum heard {
    HEARD_LEVEL,
    HEARD_BASS,
    HEARD_MID,
    HEARD_TREBLE,
    HEARD_SPECTRUM, // the only wide one: spectrum(u) is this read at u
    HEARD_ONSET,
    HEARD_BEAT,
    HEARD_BPM,
    HEARD_COUNT,
};
extern const char *const heard_names[HEARD_COUNT + 1];

struct listener;

// Both are borrowed, and must be filled in by the first question.
struct listener *listener_create(const struct soundtrack *track, const struct rational *fps);
void listener_borrow(struct listener *listener, const struct soundtrack *track,
                     const struct rational *fps);
void listener_destroy(struct listener *listener);

const struct signal *listener_hear(struct listener *listener, enum heard what, struct error *error);

// These check their numbers, which are in hertz and in seconds. A wide signal stays wide, so
// smooth(spectrum(u), 0, 1) is the smoothed spectrum read at u.
const struct signal *listener_band(struct listener *listener, double low, double high,
                                   struct error *error);
const struct signal *listener_smooth(struct listener *listener, const struct signal *signal,
                                     double attack, double release, struct error *error);
const struct signal *listener_total(struct listener *listener, const struct signal *signal,
                                    struct error *error);

// What HEARD_BPM holds at every time, for where a constant is needed. 0 if there is no beat.
bool listener_tempo(struct listener *listener, double *bpm, struct error *error);

// The times of HEARD_BEAT or HEARD_ONSET, each moved to the start of the frame in which it sounds.
bool listener_moments(struct listener *listener, enum heard what, struct moments *moments,
                      struct error *error);

bool listener_was_asked(const struct listener *listener);

// Of the track as it was heard, or NULL if none was.
const char *listener_digest(const struct listener *listener);

// As audio_length, but without decoding again a track that was heard.
bool listener_measure(const struct listener *listener, struct rational *length,
                      struct error *error);

// The signals that have been given out, in that order, and then NULL.
const struct signal *listener_signal(const struct listener *listener, int index);

// The tempo and the like, in a few words, once it has been asked. Free it with g_free.
char *listener_describe(const struct listener *listener);
