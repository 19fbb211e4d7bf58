// How loud a track is in each frame, scaled from 0 to 1 by its own peaks.
#pragma once

#include "cli/media/spectrogram.h"

// Row r hears the track from start + r / rate seconds, up to the next row.
struct cadence {
    double start, rate;
    int count;
};

// One value for each row.
void amplitudes_whole(const struct spectrogram *spectrogram, struct cadence cadence, float *rows);

// `width` values for each row, in the bands between width + 1 edges, which rise, in hertz. A faint
// band loses its steady noise, and one far fainter than the track doesn't reach 1.
void amplitudes_between(const struct spectrogram *spectrogram, struct cadence cadence,
                        const double *edges, int width, float *rows);
