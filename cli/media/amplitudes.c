#include "cli/media/amplitudes.h"

#include "gles/base/maths.h"
#include "gles/scene/sound.h"

#include <glib.h>
#include <math.h>

#define LEAST_SPAN 0.025 // seconds; anything shorter would follow the waves of a low note
#define SPILL 0.7        // the least share of its neighbour's peak that a band's is taken to be

// As shares of the track's peak power:
#define LOUDEST_NOISE 0.003 // what is steady above this is a held note
#define FAINTEST_PEAK 1e-4  // for each octave of a band

// A slice counts where it ends, as an onset does, and a short frame hears a little of the past, so
// that nothing shows before it sounds.
static void find_whole_powers(const struct spectrogram *spectrogram, struct cadence cadence,
                              float *powers)
{
    for (int row = 0; row < cadence.count; row++) {
        double end = cadence.start + (row + 1) / cadence.rate;
        double to = floor(end * SLICE_RATE + 0.01);
        double from = floor((end - fmax(1 / cadence.rate, LEAST_SPAN)) * SLICE_RATE + 0.01);
        double sum = 0;
        for (int i = (int)fmax(from, 0), last = (int)fmin(to, spectrogram->slice_count); i < last;
             i++)
            sum += power_unpack(spectrogram->slices[i].whole);
        powers[row] = (float)(sum / (to - from));
    }
}

static double amplitude_above(double power, double noise)
{
    return power > noise ? (power - noise) / sqrt(power) : 0;
}

static void scale_powers(float *powers, int count, int stride, double noise, double peak)
{
    for (float *power = powers; count-- > 0; power += stride)
        *power = *power > noise ? (float)fmin(1, amplitude_above(*power, noise) / peak) : 0;
}

void amplitudes_whole(const struct spectrogram *spectrogram, struct cadence cadence, float *rows)
{
    find_whole_powers(spectrogram, cadence, rows);
    double peak = power_peak(rows, cadence.count, 1, cadence.rate);
    scale_powers(rows, cadence.count, 1, peak < SILENT_POWER ? INFINITY : peak * 1e-8, sqrt(peak));
}

// The mean power in a row below each of the spectrogram's edges.
static void sum_row(const struct spectrogram *spectrogram, struct cadence cadence, int row,
                    double *below)
{
    int bands = spectrogram->band_count;
    double from = (cadence.start + row / cadence.rate) * COLUMN_RATE + 0.5;
    double to = from + COLUMN_RATE / cadence.rate;
    memset(below, 0, (bands + 2) * sizeof *below);
    for (int column = (int)fmax(from, 0); column < to && column < spectrogram->column_count;
         column++) {
        double weight = (fmin(to, column + 1) - fmax(from, column)) / (to - from);
        const packed_power *powers = spectrogram->columns + (size_t)column * bands;
        for (int band = 0; band < bands; band++)
            below[band + 1] += weight * power_unpack(powers[band]);
    }
    for (int band = 0; band <= bands; band++)
        below[band + 1] += below[band];
}

// Counted in the spectrogram's bands.
static double place_of(const struct spectrogram *spectrogram, double hertz)
{
    const double *edges = spectrogram->edges;
    int band = 0;
    while (band < spectrogram->band_count - 1 && edges[band + 1] < hertz)
        band++;
    return band + CLAMP((hertz - edges[band]) / (edges[band + 1] - edges[band]), 0, 1);
}

static void find_band_powers(const struct spectrogram *spectrogram, struct cadence cadence,
                             const float *whole, const double *edges, int width, float *rows)
{
    double places[SPECTRUM_BANDS + 1], below[SPECTROGRAM_MAX_BANDS + 2];
    for (int i = 0; i <= width; i++)
        places[i] = place_of(spectrogram, edges[i]);
    for (int row = 0; row < cadence.count; row++) {
        sum_row(spectrogram, cadence, row, below);
        // A column hears a click from the next frame, but the slices know that this one is quiet.
        double total = below[spectrogram->band_count], last = 0;
        double gain = total > 2.0 * whole[row] ? 2.0 * whole[row] / total : 1;
        for (int i = 0; i <= width; i++) {
            int band = (int)places[i];
            double sum = below[band] + (below[band + 1] - below[band]) * (places[i] - band);
            if (i > 0)
                *rows++ = (float)(gain * MAX(sum - last, 0));
            last = sum;
        }
    }
}

// What a band falls below for a tenth of the time in which the track sounds.
static double find_floor(const float *powers, int stride, const float *whole, int count,
                         double audible)
{
    enum { COARSENESS = 2 };
    int tally[PACKED_POWERS >> COARSENESS] = {0}, sounding = 0, level = 0;
    for (int row = 0; row < count; row++) {
        tally[power_pack(powers[(size_t)row * stride]) >> COARSENESS] += whole[row] > audible;
        sounding += whole[row] > audible;
    }
    for (int seen = tally[0]; seen < sounding / 10;)
        seen += tally[++level];
    return power_unpack((packed_power)(level << COARSENESS));
}

void amplitudes_between(const struct spectrogram *spectrogram, struct cadence cadence,
                        const double *edges, int width, float *rows)
{
    float *whole = g_new(float, cadence.count);
    find_whole_powers(spectrogram, cadence, whole);
    find_band_powers(spectrogram, cadence, whole, edges, width, rows);
    double loudest = power_peak(whole, cadence.count, 1, cadence.rate);
    double noises[SPECTRUM_BANDS] = {0}, peaks[SPECTRUM_BANDS] = {0};
    for (int band = 0; band < width; band++) {
        double low = fmax(edges[band], 20), high = fmax(fmin(edges[band + 1], 20000), low + 1);
        // The narrower a band, the more its noise wavers above the floor.
        double wavering = 1.2 + 50 / sqrt(high - low);
        double steady = find_floor(rows + band, width, whole, cadence.count, loudest * 1e-7);
        noises[band] =
            loudest < SILENT_POWER ? INFINITY : fmin(wavering * steady, loudest * LOUDEST_NOISE);
        double peak = power_peak(rows + band, cadence.count, width, cadence.rate);
        peaks[band] = fmax(amplitude_above(peak, noises[band]),
                           sqrt(loudest * FAINTEST_PEAK * maths_log2(high / low)));
    }
    g_free(whole);

    // What a loud band spills into its neighbours must not be raised to 1.
    for (int band = 1; band < width; band++)
        peaks[band] = fmax(peaks[band], peaks[band - 1] * SPILL);
    for (int band = width - 1; band > 0; band--)
        peaks[band - 1] = fmax(peaks[band - 1], peaks[band] * SPILL);
    for (int band = 0; band < width; band++)
        scale_powers(rows + band, cadence.count, width, noises[band], peaks[band]);
}
