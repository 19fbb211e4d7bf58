// A track's pulse.
#pragma once

#include "cli/media/onsets.h"

struct beats {
    double bpm;    // 0 where there are no beats
    double *times; // seconds into the track, rising; free them with g_free
    int count;
};

// Follows a tempo that drifts. `bpm` is the usual one.
struct beats beats_find(const struct onsets *onsets, int column_count);

// Even beats up to the track's end, where they fit best.
struct beats beats_fit(const struct onsets *onsets, int column_count, double bpm);

// Even beats from `first` up to `end`.
struct beats beats_lay(double bpm, double first, double end);

// The same pulse, moved along so that it starts at `first`.
struct beats beats_start_at(const struct beats *beats, double first);

// 0 at the first beat, 1 at the next, and so on between them and beyond both ends.
double beats_count(const struct beats *beats, double time);
