#include "cli/media/listener.h"

#include "cli/media/amplitudes.h"
#include "cli/media/analysis.h"
#include "gles/base/maths.h"

#include <glib.h>
#include <math.h>

enum { LOWEST_HERTZ = 40, HIGHEST_HERTZ = 16000, MOST_SMOOTHING = 60, MOST_MEGABYTES = 1024 };
#define ONSET_FADE 0.05 // seconds in which it falls to 1 / e

const char *const heard_names[] = {"level", "bass", "mid", "treble", "spectrum",
                                   "onset", "beat", "bpm", NULL};

struct listener {
    const struct soundtrack *track;
    const struct rational *fps;

    bool asked;
    double start;
    const struct analysis *analysis; // NULL without a track
    struct beats beats;
    struct signal shape; // of a narrow signal that covers the track
    GPtrArray *signals, *blocks;
    double bytes;
};

struct listener *listener_create(const struct soundtrack *track, const struct rational *fps)
{
    struct listener *listener = g_new(struct listener, 1);
    *listener = (struct listener){track, fps, .signals = g_ptr_array_new(),
                                  .blocks = g_ptr_array_new_with_free_func(g_free)};
    return listener;
}

void listener_borrow(struct listener *listener, const struct soundtrack *track,
                     const struct rational *fps)
{
    listener->track = track;
    listener->fps = fps;
}

void listener_destroy(struct listener *listener)
{
    if (!listener)
        return;
    analysis_release(listener->analysis);
    g_ptr_array_unref(listener->signals);
    g_ptr_array_unref(listener->blocks);
    g_free(listener);
}

static void *keep(struct listener *listener, void *block)
{
    g_ptr_array_add(listener->blocks, block);
    return block;
}

static struct beats choose_beats(struct listener *listener, double length)
{
    const struct soundtrack *track = listener->track;
    const struct analysis *analysis = listener->analysis;
    if (track->bpm == 0 && !track->has_first_beat)
        return analysis->beats;
    struct beats beats =
        track->bpm == 0 ? beats_start_at(&analysis->beats, track->first_beat)
        : track->has_first_beat
            ? beats_lay(track->bpm, track->first_beat, length)
            : beats_fit(&analysis->onsets, analysis->spectrogram.column_count, track->bpm);
    keep(listener, beats.times);
    return beats;
}

static bool start_listening(struct listener *listener, struct error *error)
{
    const struct soundtrack *track = listener->track;
    if (listener->asked)
        return true;
    if (track->path && !(listener->analysis = analysis_acquire(track->path, error)))
        return false;
    listener->asked = true;
    listener->start = track->start;
    double rate = (double)listener->fps->numerator / (double)listener->fps->denominator;
    listener->shape = (struct signal){.count = 2, .width = 1, .rate = rate};
    if (!track->path)
        return true;

    // There is silence in the rows at both ends.
    double length = (double)listener->analysis->spectrogram.slice_count / SLICE_RATE;
    listener->shape.first = (int)floor(-track->start * rate) - 2;
    listener->shape.count = (int)ceil((length + 1) * rate) + 5;
    listener->beats = choose_beats(listener, length);
    return true;
}

static const struct signal *find_signal(const struct listener *listener, const char *name)
{
    for (guint i = 0; i < listener->signals->len; i++) {
        const struct signal *signal = listener->signals->pdata[i];
        if (strcmp(signal->name, name) == 0)
            return signal;
    }
    return NULL;
}

// With rows of zeros, to be filled in.
static struct signal *add_signal(struct listener *listener, const char *name, struct signal shape,
                                 float **rows, struct error *error)
{
    size_t count = (size_t)shape.count * shape.width;
    listener->bytes += (double)(count * sizeof **rows);
    if (listener->bytes > MOST_MEGABYTES * 1e6) {
        error_set(error, STATUS_BAD_INPUT,
                  "what the scene hears would take over %d MB; use a shorter track, or fewer "
                  "smoothings of the spectrum",
                  MOST_MEGABYTES);
        return NULL;
    }
    shape.name = keep(listener, g_strdup(name));
    shape.rows = *rows = keep(listener, g_new0(float, count));
    struct signal *signal = keep(listener, g_memdup2(&shape, sizeof shape));
    g_ptr_array_add(listener->signals, signal);
    return signal;
}

static struct cadence cadence_of(const struct listener *listener)
{
    const struct signal *shape = &listener->shape;
    return (struct cadence){listener->start + shape->first / shape->rate, shape->rate,
                            shape->count};
}

// The frame in which a time in the track sounds.
static double frame_of(const struct listener *listener, double time)
{
    return floor((time - listener->start) * listener->shape.rate + 1e-6);
}

// The share of a distance that is left after one row.
static double left_after_row(const struct signal *signal, double seconds)
{
    return seconds * signal->rate > 0.01 ? maths_exp2(-M_LOG2E / (seconds * signal->rate)) : 0;
}

static void fill_onsets(const struct listener *listener, float *rows)
{
    const struct onsets *onsets = &listener->analysis->onsets;
    for (int i = 0; i < onsets->count; i++)
        rows[(int)frame_of(listener, onsets->times[i]) - listener->shape.first] = 1;
    float left = (float)left_after_row(&listener->shape, ONSET_FADE);
    for (int row = 1; row < listener->shape.count - 1; row++)
        rows[row] = fmaxf(rows[row], rows[row - 1] > 1e-3F ? rows[row - 1] * left : 0);
}

static void fill_spectrum(const struct listener *listener, float *rows)
{
    double edges[SPECTRUM_BANDS + 1];
    double step = maths_log2((double)HIGHEST_HERTZ / LOWEST_HERTZ) / (SPECTRUM_BANDS - 1);
    for (int i = 0; i <= SPECTRUM_BANDS; i++)
        edges[i] = LOWEST_HERTZ * maths_exp2((i - 0.5) * step);
    amplitudes_between(&listener->analysis->spectrogram, cadence_of(listener), edges,
                       SPECTRUM_BANDS, rows);
}

static void fill_heard(const struct listener *listener, enum heard what, float *rows)
{
    static const double edges[] = {0, 200, 4000, 20000};
    const struct spectrogram *spectrogram = &listener->analysis->spectrogram;
    struct cadence cadence = cadence_of(listener);
    if (what == HEARD_LEVEL)
        amplitudes_whole(spectrogram, cadence, rows);
    else if (what <= HEARD_TREBLE)
        amplitudes_between(spectrogram, cadence, edges + (what - HEARD_BASS), 1, rows);
    else if (what == HEARD_SPECTRUM)
        fill_spectrum(listener, rows);
    else if (what == HEARD_ONSET)
        fill_onsets(listener, rows);
    for (int row = 0; what >= HEARD_BEAT && row < cadence.count; row++) {
        double count = beats_count(&listener->beats, cadence.start + row / cadence.rate);
        rows[row] = (float)(what == HEARD_BPM ? listener->beats.bpm : nearbyint(count * 1e6) / 1e6);
    }
}

const struct signal *listener_hear(struct listener *listener, enum heard what, struct error *error)
{
    const struct signal *signal = find_signal(listener, heard_names[what]);
    if (signal || !start_listening(listener, error))
        return signal;
    struct signal shape = listener->shape;
    shape.width = what == HEARD_SPECTRUM ? SPECTRUM_BANDS : 1;
    shape.slope = what == HEARD_BEAT ? listener->beats.bpm / 60 / shape.rate : 0;
    float *rows;
    signal = add_signal(listener, heard_names[what], shape, &rows, error);
    if (signal && listener->analysis)
        fill_heard(listener, what, rows);
    return signal;
}

const struct signal *listener_band(struct listener *listener, double low, double high,
                                   struct error *error)
{
    if (!(low >= 0 && low < high && low < 20000)) {
        error_set(error, STATUS_BAD_INPUT,
                  "a band runs from a frequency between 0 and 20000 Hz to a higher one, not from "
                  "%g to %g",
                  low, high);
        return NULL;
    }
    g_autofree char *name = g_strdup_printf("band(%.15g, %.15g)", low, high);
    const struct signal *signal = find_signal(listener, name);
    if (signal || !start_listening(listener, error))
        return signal;
    float *rows;
    signal = add_signal(listener, name, listener->shape, &rows, error);
    if (signal && listener->analysis)
        amplitudes_between(&listener->analysis->spectrogram, cadence_of(listener),
                           (double[]){low, high}, 1, rows);
    return signal;
}

// It may lie past the last row.
static double value_in(const struct signal *signal, int row, int column)
{
    int within = MIN(row, signal->count - 1);
    return signal->rows[(size_t)within * signal->width + column] + signal->slope * (row - within);
}

const struct signal *listener_smooth(struct listener *listener, const struct signal *signal,
                                     double attack, double release, struct error *error)
{
    if (!(attack >= 0 && release >= 0 && fmax(attack, release) <= MOST_SMOOTHING)) {
        error_set(error, STATUS_BAD_INPUT,
                  "an attack and a release each take from 0 to %d seconds, not %g and %g",
                  MOST_SMOOTHING, attack, release);
        return NULL;
    }
    g_autofree char *name =
        g_strdup_printf("smooth(%s, %.15g, %.15g)", signal->name, attack, release);
    const struct signal *smoothed = find_signal(listener, name);
    struct signal shape = *signal;
    shape.count += (int)(16 * fmax(attack, release) * signal->rate); // in which to settle
    float *rows;
    if (smoothed || !(smoothed = add_signal(listener, name, shape, &rows, error)))
        return smoothed;
    double rising = left_after_row(signal, attack), falling = left_after_row(signal, release);
    double values[SPECTRUM_BANDS];
    for (int row = 0; row < shape.count; row++)
        for (int column = 0; column < shape.width; column++) {
            double target = value_in(signal, row, column);
            double gap = row && fabs(values[column] - target) > 1e-6 ? values[column] - target : 0;
            values[column] = target + gap * (gap < 0 ? rising : falling);
            *rows++ = (float)values[column];
        }
    return smoothed;
}

const struct signal *listener_total(struct listener *listener, const struct signal *signal,
                                    struct error *error)
{
    g_autofree char *name = g_strdup_printf("total(%s)", signal->name);
    const struct signal *total = find_signal(listener, name);
    struct signal shape = *signal;
    shape.slope = shape.width == 1 ? value_in(signal, signal->count - 1, 0) / signal->rate : 0;
    float *rows;
    if (total || !(total = add_signal(listener, name, shape, &rows, error)))
        return total;
    // It is 0 as the clip begins. A total of totals of totals must still be a float.
    double sums[SPECTRUM_BANDS] = {0};
    for (int row = 0; row < MIN(-shape.first, shape.count); row++)
        for (int column = 0; column < shape.width; column++)
            sums[column] -= value_in(signal, row, column);
    for (int row = 0; row < shape.count; row++)
        for (int column = 0; column < shape.width; column++) {
            *rows++ = (float)CLAMP(sums[column] / signal->rate, -1e18, 1e18);
            sums[column] += value_in(signal, row, column);
        }
    return total;
}

bool listener_tempo(struct listener *listener, double *bpm, struct error *error)
{
    bool started = start_listening(listener, error);
    *bpm = listener->beats.bpm;
    return started;
}

bool listener_moments(struct listener *listener, enum heard what, struct moments *moments,
                      struct error *error)
{
    if (!start_listening(listener, error))
        return false;
    struct moments found = {listener->beats.times, listener->beats.count};
    if (what == HEARD_ONSET && listener->analysis)
        found =
            (struct moments){listener->analysis->onsets.times, listener->analysis->onsets.count};
    double *times = keep(listener, g_new(double, found.count));
    *moments = (struct moments){times, 0};
    for (int i = 0; i < found.count; i++) {
        double time = frame_of(listener, found.times[i]) / listener->shape.rate;
        if (!moments->count || time > times[moments->count - 1])
            times[moments->count++] = time;
    }
    return true;
}

bool listener_was_asked(const struct listener *listener)
{
    return listener->asked;
}

const char *listener_digest(const struct listener *listener)
{
    return listener->analysis ? listener->analysis->digest : NULL;
}

bool listener_measure(const struct listener *listener, struct rational *length, struct error *error)
{
    if (!listener->analysis)
        return audio_length(listener->track->path, length, error);
    *length = listener->analysis->spectrogram.length;
    return true;
}

const struct signal *listener_signal(const struct listener *listener, int index)
{
    return (guint)index < listener->signals->len ? listener->signals->pdata[index] : NULL;
}

char *listener_describe(const struct listener *listener)
{
    const struct beats *beats = &listener->beats;
    int onsets = listener->analysis ? listener->analysis->onsets.count : 0;
    g_autofree char *pulse =
        beats->count ? g_strdup_printf("%.5g bpm, first beat at %.3f s", beats->bpm, *beats->times)
                     : g_strdup("no beat");
    return g_strdup_printf("%s, %d onset%s", pulse, onsets, onsets == 1 ? "" : "s");
}
