// The tempo is the lag at which the onsets' strengths best repeat. The beats are then the chain of
// moments, about that far apart, that gathers the most strength.
#include "cli/media/beats.h"

#include "gles/base/maths.h"

#include <glib.h>
#include <math.h>

enum {
    LEAST_BPM = 50,
    MOST_BPM = 220,
    USUAL_BPM = 120,
    MULTIPLES = 4, // of a beat, which must repeat too
    LONGEST_LAG = MULTIPLES * 60 * COLUMN_RATE / LEAST_BPM + 2,
    LEAST_ONSETS = 4,
    RUN = 32, // beats over which the tempo is measured
};
#define TIGHTNESS 200.0 // what it costs to change pace, for each doubling squared
#define SNAP 0.025      // a beat this many seconds from an onset is that onset
#define FLUX_LEAD 0.005 // by which strength peaks before its attack

// A little blurred, with a mean of 0 and a deviation of 1.
static float *standardize(const float *strengths, int count)
{
    float *pulse = g_new(float, count);
    double sum = 0, squares = 0;
    for (int i = 0; i < count; i++) {
        pulse[i] = strengths[MAX(i - 1, 0)] + 2 * strengths[i] + strengths[MIN(i + 1, count - 1)];
        sum += pulse[i];
        squares += (double)pulse[i] * pulse[i];
    }
    double mean = sum / count, deviation = sqrt(fmax(squares / count - mean * mean, 1e-12));
    for (int i = 0; i < count; i++)
        pulse[i] = (float)((pulse[i] - mean) / deviation);
    return pulse;
}

static double between(const double *values, double place)
{
    int whole = (int)place;
    return values[whole] + (values[whole + 1] - values[whole]) * (place - whole);
}

// In columns. Of a tempo and its double, people tap the one nearer to USUAL_BPM.
static double find_period(const float *pulse, int count)
{
    double likeness[LONGEST_LAG + 1] = {0};
    for (int i = 0; i < count; i++)
        for (int lag = 0; lag <= MIN(LONGEST_LAG, i); lag++)
            likeness[lag] += pulse[i] * pulse[i - lag];
    double best = -INFINITY, period = 0;
    for (int tenths = 10 * LEAST_BPM; tenths <= 10 * MOST_BPM; tenths++) {
        double lag = 600.0 * COLUMN_RATE / tenths, sum = 0;
        for (int multiple = 1; multiple <= MULTIPLES; multiple++)
            sum += between(likeness, lag * multiple);
        double octaves = maths_log2(tenths / (10.0 * USUAL_BPM));
        double score = sum * maths_exp2(-0.7 * octaves * octaves);
        if (score > best) {
            best = score;
            period = lag;
        }
    }
    return period;
}

// Gives each column the beat that best comes before it, or -1, and returns the best last beat.
static int link_beats(const float *pulse, int count, double period, int *earlier)
{
    int least = (int)(period / 2), most = (int)(period * 2);
    double costs[LONGEST_LAG];
    for (int gap = least; gap <= most; gap++)
        costs[gap] = TIGHTNESS * maths_log2(gap / period) * maths_log2(gap / period);
    double *scores = g_new0(double, count);
    int last = count - 1;
    for (int column = 0; column < count; column++) {
        double best = column < period ? 0 : -INFINITY;
        earlier[column] = -1;
        for (int gap = least; gap <= MIN(most, column); gap++) {
            if (scores[column - gap] - costs[gap] > best) {
                best = scores[column - gap] - costs[gap];
                earlier[column] = column - gap;
            }
        }
        scores[column] = best + pulse[column];
    }
    for (int column = MAX(0, count - (int)period); column < count; column++)
        last = scores[column] > scores[last] ? column : last;
    g_free(scores);
    return last;
}

// How many of some rising times have been reached.
static int count_reached(const double *times, int count, double time)
{
    int least = 0;
    while (least < count) {
        int middle = (least + count) / 2;
        if (times[middle] <= time)
            least = middle + 1;
        else
            count = middle;
    }
    return least;
}

static double snap(const struct onsets *onsets, double time)
{
    int near = count_reached(onsets->times, onsets->count, time + SNAP) - 1;
    return near >= 0 && onsets->times[near] >= time - SNAP ? onsets->times[near] : time;
}

static int compare_rising(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

// The median over runs of beats, which a slip or a pause leaves alone.
static double usual_tempo(const struct beats *beats)
{
    int run = MIN(RUN, beats->count / 2), count = beats->count - run;
    double *lengths = g_new(double, count);
    for (int i = 0; i < count; i++)
        lengths[i] = beats->times[i + run] - beats->times[i];
    qsort(lengths, count, sizeof *lengths, compare_rising);
    double bpm = nearbyint(100 * 60 * run / lengths[count / 2]) / 100;
    g_free(lengths);
    return bpm;
}

struct beats beats_find(const struct onsets *onsets, int column_count)
{
    if (onsets->count < LEAST_ONSETS)
        return (struct beats){0};
    float *pulse = standardize(onsets->strengths, column_count);
    int *earlier = g_new(int, column_count);
    double period = find_period(pulse, column_count);
    struct beats beats = {.times = g_new(double, column_count / (int)(period / 2) + 1)};
    for (int column = link_beats(pulse, column_count, period, earlier); column >= 0;
         column = earlier[column]) {
        double time = snap(onsets, (double)column / COLUMN_RATE + FLUX_LEAD);
        if (time >= onsets->times[0] && time <= onsets->times[onsets->count - 1])
            beats.times[beats.count++] = time;
    }
    g_free(pulse);
    g_free(earlier);
    qsort(beats.times, beats.count, sizeof *beats.times, compare_rising);
    beats.count = beats.count < 2 ? 0 : beats.count;
    beats.bpm = beats.count ? usual_tempo(&beats) : 0;
    return beats;
}

struct beats beats_lay(double bpm, double first, double end)
{
    struct beats beats = {bpm, .count = (int)fmax(1, ceil((end - first) * bpm / 60))};
    beats.times = g_new(double, beats.count);
    for (int i = 0; i < beats.count; i++)
        beats.times[i] = first + i * 60 / bpm;
    return beats;
}

struct beats beats_fit(const struct onsets *onsets, int column_count, double bpm)
{
    double period = 60 / bpm, end = (double)column_count / COLUMN_RATE, best = -INFINITY, first = 0;
    float *pulse = standardize(onsets->strengths, column_count);
    // One of the first beats is likely to be an onset.
    for (int i = 0; i < MIN(onsets->count, 256); i++) {
        double start = onsets->times[i], sum = 0;
        start -= period * floor((start - onsets->times[0] + SNAP) / period);
        for (int beat = 0; start + beat * period < end; beat++)
            sum += pulse[(int)fmax(0, (start + beat * period) * COLUMN_RATE)];
        if (sum > best) {
            best = sum;
            first = start;
        }
    }
    g_free(pulse);
    return beats_lay(bpm, fmax(first, 0), end);
}

double beats_count(const struct beats *beats, double time)
{
    if (!beats->count)
        return 0;
    int reached = count_reached(beats->times, beats->count, time), beat = MAX(reached - 1, 0);
    bool inside = reached > 0 && reached < beats->count;
    double gap = inside ? beats->times[reached] - beats->times[beat] : 60 / beats->bpm;
    return beat + (time - beats->times[beat]) / gap;
}

static double time_of(const struct beats *beats, double count)
{
    bool inside = count >= 0 && count < beats->count - 1;
    int end = count < 0 ? 0 : beats->count - 1;
    return inside ? between(beats->times, count)
                  : beats->times[end] + (count - end) * 60 / beats->bpm;
}

struct beats beats_start_at(const struct beats *beats, double first)
{
    if (!beats->count)
        return (struct beats){0};
    double start = beats_count(beats, first);
    struct beats moved = {beats->bpm, .count = (int)fmax(1, floor(beats->count - start + 0.5))};
    moved.times = g_new(double, moved.count);
    for (int i = 0; i < moved.count; i++)
        moved.times[i] = i ? time_of(beats, start + i) : first;
    return moved;
}
