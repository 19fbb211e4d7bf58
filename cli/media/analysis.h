// What is worked out once for a track, whatever scene listens to it.
#pragma once

#include "cli/media/beats.h"

struct analysis {
    struct spectrogram spectrogram;
    struct onsets onsets;
    struct beats beats;
    char digest[33]; // of the spectrogram, from which all else follows
};

// The last few are kept for as long as their files stay the same, so that a batch's rows share
// them. Any thread may call it. Errors are STATUS_BAD_INPUT and begin with the path.
const struct analysis *analysis_acquire(const char *path, struct error *error);
void analysis_release(const struct analysis *analysis);
