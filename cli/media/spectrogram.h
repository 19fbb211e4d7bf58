// All that is kept of a track for listening to: its power by time and by frequency. It is made at
// the track's own sample rate, with the same bits on every CPU, and takes about 80 MB an hour.
#pragma once

#include "gles/base/error.h"
#include "gles/scene/parts.h"

#include <stdint.h>
#include <string.h>

enum {
    COLUMN_RATE = 100, // in a second; column c is centred on c / COLUMN_RATE
    SLICE_RATE = 1000, // slice s begins at s / SLICE_RATE
    SPECTROGRAM_MAX_BANDS = 128,
    SPECTROGRAM_MAX_HOURS = 4,
};

// A mean square, as the top bits of a float. They rise with it.
typedef uint16_t packed_power;
enum { PACKED_POWERS = 1 << 16 };

static inline packed_power power_pack(float power)
{
    uint32_t bits;
    memcpy(&bits, &power, sizeof bits);
    return (packed_power)((bits + (1 << 14)) >> 15);
}

static inline float power_unpack(packed_power packed)
{
    uint32_t bits = (uint32_t)packed << 15;
    float power;
    memcpy(&power, &bits, sizeof power);
    return power;
}

struct slice {
    packed_power whole;
    packed_power sharp; // of the steps between samples, in which an attack stands out
};

struct spectrogram {
    struct rational length;                  // in seconds
    int band_count;                          // semitones, or wider among the low notes
    double edges[SPECTROGRAM_MAX_BANDS + 1]; // in hertz
    int column_count, slice_count;
    packed_power *columns; // each of band_count
    struct slice *slices;
};

// Errors are STATUS_BAD_INPUT and begin with the path. Free it whatever the result.
bool spectrogram_read(struct spectrogram *spectrogram, const char *path, struct error *error);
void spectrogram_free(struct spectrogram *spectrogram);

// What counts as the peak of some powers, which lie `stride` apart and come `rate` to a second.
// One bang in a long track doesn't set it.
double power_peak(const float *powers, int count, int stride, double rate);

// A track whose peak is below this, 80 dB under full scale, is silence.
#define SILENT_POWER 1e-8
