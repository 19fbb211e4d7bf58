// Power spectra of stereo sound, several at once, with the same bits on every CPU.
#pragma once

enum { FOURIER_LANES = 4 };
typedef float fourier_lanes __attribute__((vector_size(FOURIER_LANES * sizeof(float))));

struct fourier;

// For a Hann window of this many samples, padded to a power of two.
struct fourier *fourier_create(int window);
void fourier_destroy(struct fourier *fourier);

// Bin k lies at k / size of the sample rate, and there are size / 2 of them.
int fourier_size(const struct fourier *fourier);

// Each lane takes one window of interleaved pairs. Its bins sum to their mean square. Borrowed
// until the next call.
const fourier_lanes *fourier_power(struct fourier *fourier,
                                   const float *const pairs[FOURIER_LANES]);
