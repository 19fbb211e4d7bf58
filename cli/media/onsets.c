// Spectral flux on a logarithmic scale. Each band is measured against the loudest of itself and its
// neighbours at two moments before, so that vibrato, slides and the flicker of noise don't count.
#include "cli/media/onsets.h"

#include "gles/base/maths.h"

#include <glib.h>
#include <math.h>

enum {
    // In columns:
    LAG = 2,
    APART = 3, // an onset is the strongest this far to each side
    BEFORE = 10,
    AFTER = 7, // and stands above the mean over these
    // In slices:
    REACH = 16, // how far from its column an attack is looked for
    LEAD = 8,   // what it is measured against
    BASS_HERTZ = 200,
};
#define KNEE 300.0      // a band this many times fainter than the track's peak starts to count
#define LEAST_RISE 0.05 // in doublings, as a mean over the bands
#define MARGIN 2.0      // over that mean, which white noise hardly ever reaches

static double track_peak(const struct spectrogram *spectrogram)
{
    float *totals = g_new0(float, spectrogram->column_count);
    const packed_power *power = spectrogram->columns;
    for (int column = 0; column < spectrogram->column_count; column++)
        for (int band = 0; band < spectrogram->band_count; band++)
            totals[column] += power_unpack(*power++);
    double peak = power_peak(totals, spectrogram->column_count, 1, COLUMN_RATE);
    g_free(totals);
    return peak;
}

static packed_power loudest_near(const packed_power *column, int band, int bands)
{
    packed_power beside = MAX(column[MAX(band - 1, 0)], column[MIN(band + 1, bands - 1)]);
    return MAX(column[band], beside);
}

static void find_flux(const struct spectrogram *spectrogram, double peak, float *flux,
                      float *strengths)
{
    float *loudness = g_new(float, PACKED_POWERS);
    for (int packed = 0; packed < power_pack(INFINITY); packed++)
        loudness[packed] =
            (float)maths_log2(1 + KNEE * sqrt(power_unpack((packed_power)packed) / peak));

    static const packed_power silence[SPECTROGRAM_MAX_BANDS];
    int bands = spectrogram->band_count;
    // Columns that reach past the end would hear the cut.
    int whole = spectrogram->slice_count / (SLICE_RATE / COLUMN_RATE) - LAG;
    for (int column = 0; column < whole; column++) {
        const packed_power *now = spectrogram->columns + (size_t)column * bands;
        const packed_power *then = column < LAG ? silence : now - LAG * bands;
        const packed_power *earlier = column < 2 * LAG ? silence : then - LAG * bands;
        for (int band = 0; band < bands; band++) {
            packed_power before = MIN(now[band], MAX(loudest_near(then, band, bands),
                                                     loudest_near(earlier, band, bands)));
            float rise = (loudness[now[band]] - loudness[before]) / (float)bands;
            flux[column] += rise;
            strengths[column] += spectrogram->edges[band] < BASS_HERTZ ? 2 * rise : rise;
        }
    }
    g_free(loudness);
}

static bool is_onset(const float *flux, int count, int column)
{
    for (int i = MAX(column - APART, 0); i <= MIN(column + APART, count - 1); i++) {
        if (i < column ? flux[i] >= flux[column] : flux[i] > flux[column])
            return false;
    }
    double sum = 0;
    for (int i = MAX(column - BEFORE, 0); i <= MIN(column + AFTER, count - 1); i++)
        sum += flux[i];
    return flux[column] > LEAST_RISE + MARGIN * sum / (BEFORE + AFTER + 1);
}

// A column hears 40 ms, and flux peaks before the attack reaches its middle. The time given is the
// end of the attack's slice, so that a click on a frame's edge is never a frame early.
static double attack_time(const struct spectrogram *spectrogram, int column)
{
    int middle = column * (SLICE_RATE / COLUMN_RATE) + REACH / 3, best = middle;
    double steepest = 0;
    for (int at = MAX(middle - REACH, 0); at <= MIN(middle + REACH, spectrogram->slice_count - 1);
         at++) {
        packed_power before = 0;
        for (int i = MAX(at - LEAD, 0); i < at; i++)
            before = MAX(before, spectrogram->slices[i].sharp);
        double rise = sqrt((double)power_unpack(spectrogram->slices[at].sharp)) -
                      sqrt((double)power_unpack(before));
        if (rise > steepest) {
            steepest = rise;
            best = at;
        }
    }
    return (best + 0.99) / SLICE_RATE;
}

void onsets_find(struct onsets *onsets, const struct spectrogram *spectrogram)
{
    int columns = spectrogram->column_count;
    *onsets = (struct onsets){g_new0(float, columns), g_new(double, columns / APART + 1), 0};
    double peak = track_peak(spectrogram);
    if (peak < SILENT_POWER)
        return;
    float *flux = g_new0(float, columns);
    find_flux(spectrogram, peak, flux, onsets->strengths);
    for (int column = 0; column < columns; column++) {
        if (is_onset(flux, columns, column))
            onsets->times[onsets->count++] = attack_time(spectrogram, column);
    }
    g_free(flux);
}

void onsets_free(struct onsets *onsets)
{
    g_free(onsets->strengths);
    g_free(onsets->times);
}
