// Where a track's notes and hits begin.
#pragma once

#include "cli/media/spectrogram.h"

struct onsets {
    float *strengths; // how much is new in each column, with the bass counted twice
    double *times;    // seconds into the track, rising
    int count;
};

void onsets_find(struct onsets *onsets, const struct spectrogram *spectrogram);
void onsets_free(struct onsets *onsets);
