#include "cli/media/spectrogram.h"

#include "cli/media/fourier.h"
#include "cli/media/track.h"

#include <glib.h>
#include <libavutil/opt.h>
#include <libswresample/swresample.h>
#include <math.h>

enum { WINDOWS_IN_A_SECOND = 24, LEAST_RATE = 2000, MOST_RATE = 768000, HIGHEST_HERTZ = 20000 };
#define SEMITONE 1.0594630943592953

struct scan {
    struct spectrogram *spectrogram;
    const char *path;
    int rate, window;
    SwrContext *converter;
    struct fourier *fourier;
    int bins[SPECTROGRAM_MAX_BANDS + 1]; // the first of each band

    GArray *pairs;        // the samples that are still needed
    int64_t first, count; // the place of the first of those, and how many the track has had
    float offsets[2];     // the steady part of each side, which is no sound
    GArray *columns, *slices;
};

static bool fail_long(const struct scan *scan, struct error *error)
{
    return error_set(error, STATUS_BAD_INPUT,
                     "%s: a track that is listened to may last at most %d hours", scan->path,
                     SPECTROGRAM_MAX_HOURS);
}

static void add_silence(struct scan *scan, int count)
{
    g_array_set_size(scan->pairs, scan->pairs->len + count);
}

static bool start_scan(struct scan *scan, int rate, struct error *error)
{
    if (rate < LEAST_RATE || rate > MOST_RATE)
        return error_set(error, STATUS_BAD_INPUT,
                         "%s: can't listen at %d samples a second; use from %d to %d", scan->path,
                         rate, LEAST_RATE, MOST_RATE);
    scan->rate = rate;
    scan->window = rate / WINDOWS_IN_A_SECOND;
    scan->fourier = fourier_create(scan->window);
    scan->first = -scan->window / 2;
    add_silence(scan, scan->window / 2);

    int size = fourier_size(scan->fourier), band = 0;
    double hertz = (double)rate / size;
    int end = MIN(size / 2, (int)(HIGHEST_HERTZ / hertz));
    for (int bin = 1;; bin = MIN(end, MAX(bin + 1, (int)(bin * SEMITONE + 0.5))), band++) {
        scan->bins[band] = bin;
        scan->spectrogram->edges[band] = (bin - 0.5) * hertz;
        if (bin == end)
            break;
    }
    scan->spectrogram->band_count = band;
    return true;
}

static const float *pair_at(const struct scan *scan, int64_t place)
{
    return (const float *)scan->pairs->data + 2 * (place - scan->first);
}

static int64_t column_start(const struct scan *scan, int64_t column)
{
    return column * scan->rate / COLUMN_RATE - scan->window / 2;
}

static int64_t slice_start(const struct scan *scan, int64_t slice)
{
    return (slice * scan->rate + SLICE_RATE - 1) / SLICE_RATE;
}

static void add_columns(struct scan *scan)
{
    int bands = scan->spectrogram->band_count;
    guint first = scan->columns->len;
    const float *pairs[FOURIER_LANES];
    for (int lane = 0; lane < FOURIER_LANES; lane++)
        pairs[lane] = pair_at(scan, column_start(scan, scan->spectrogram->column_count++));
    const fourier_lanes *power = fourier_power(scan->fourier, pairs);
    g_array_set_size(scan->columns, first + FOURIER_LANES * bands);
    packed_power *columns = &g_array_index(scan->columns, packed_power, first);
    for (int band = 0; band < bands; band++) {
        fourier_lanes sum = {0};
        for (int bin = scan->bins[band]; bin < scan->bins[band + 1]; bin++)
            sum += power[bin];
        for (int lane = 0; lane < FOURIER_LANES; lane++)
            columns[lane * bands + band] = power_pack(sum[lane]);
    }
}

static void add_slice(struct scan *scan)
{
    const float *start = pair_at(scan, slice_start(scan, scan->slices->len));
    const float *end = pair_at(scan, slice_start(scan, scan->slices->len + 1));
    float whole = 0, sharp = 0;
    for (const float *pair = start; pair < end; pair += 2) {
        float left = pair[0] - pair[-2], right = pair[1] - pair[-1];
        whole += pair[0] * pair[0] + pair[1] * pair[1];
        sharp += left * left + right * right;
    }
    float share = (float)SLICE_RATE / (float)(2 * scan->rate);
    g_array_append_vals(scan->slices,
                        &(struct slice){power_pack(whole * share), power_pack(sharp * share)}, 1);
}

// The slices always run ahead of the columns.
static void use_samples(struct scan *scan)
{
    const int *next = &scan->spectrogram->column_count;
    int64_t end = scan->first + scan->pairs->len;
    while (slice_start(scan, scan->slices->len + 1) <= end)
        add_slice(scan);
    while (column_start(scan, *next + FOURIER_LANES - 1) + scan->window <= end)
        add_columns(scan);
    int64_t spent = column_start(scan, *next) - scan->first;
    g_array_remove_range(scan->pairs, 0, (guint)spent);
    scan->first += spent;
}

// Odd channels go to one side and even ones to the other, and a lone one to both.
static void add_samples(struct scan *scan, const AVFrame *frame)
{
    int channels = frame->ch_layout.nb_channels;
    add_silence(scan, frame->nb_samples);
    float *pairs = (float *)pair_at(scan, scan->count);
    for (int channel = 0; channel < MAX(channels, 2); channel++) {
        const float *samples = (const float *)frame->extended_data[channel % channels];
        for (int i = 0; i < frame->nb_samples; i++)
            pairs[2 * i + channel % 2] += fabsf(samples[i]) < 1e10F ? samples[i] : 0;
    }
    // What is too faint to matter goes, since subnormal floats are slow.
    float pull = 10.0F / (float)scan->rate, left = scan->offsets[0], right = scan->offsets[1];
    for (float *pair = pairs; pair < pairs + 2 * frame->nb_samples; pair += 2) {
        float a = pair[0] - left, b = pair[1] - right;
        pair[0] = fabsf(a) > 1e-9F ? a : 0;
        pair[1] = fabsf(b) > 1e-9F ? b : 0;
        left += pair[0] * pull;
        right += pair[1] * pull;
    }
    scan->offsets[0] = left;
    scan->offsets[1] = right;
    scan->count += frame->nb_samples;
}

// Only a track that changes its rate midway is resampled, and then in integers.
static int convert(struct scan *scan, AVFrame *decoded, AVFrame *floats)
{
    av_frame_unref(floats);
    floats->format = AV_SAMPLE_FMT_FLTP;
    floats->sample_rate = scan->rate;
    if (decoded->ch_layout.order == AV_CHANNEL_ORDER_UNSPEC)
        av_channel_layout_default(&decoded->ch_layout, decoded->ch_layout.nb_channels);
    int code = av_channel_layout_copy(&floats->ch_layout, &decoded->ch_layout);
    if (code < 0 || (swr_is_initialized(scan->converter) &&
                     swr_convert_frame(scan->converter, floats, decoded) >= 0))
        return code;
    av_opt_set_sample_fmt(scan->converter, "internal_sample_fmt", AV_SAMPLE_FMT_S32P, 0);
    swr_close(scan->converter);
    return swr_convert_frame(scan->converter, floats, decoded);
}

static bool scan_frame(struct scan *scan, AVFrame *decoded, AVFrame *floats, struct error *error)
{
    if (!scan->rate && !start_scan(scan, decoded->sample_rate, error))
        return false;
    int code = convert(scan, decoded, floats);
    if (code < 0)
        return error_set(error, STATUS_BAD_INPUT, "%s: can't read its samples: %s", scan->path,
                         av_err2str(code));
    add_samples(scan, floats);
    use_samples(scan);
    return scan->count / scan->rate <= SPECTROGRAM_MAX_HOURS * 3600 || fail_long(scan, error);
}

static bool scan_track(struct scan *scan, struct error *error)
{
    struct media *media = media_open(scan->path, MEDIA_EXACT_AUDIO, 1, error);
    if (!media)
        return false;
    bool too_long = media->format->duration_estimation_method != AVFMT_DURATION_FROM_BITRATE &&
                    media->format->duration / AV_TIME_BASE > SPECTROGRAM_MAX_HOURS * 3600;
    struct track *track = track_create(media);
    AVFrame *decoded = av_frame_alloc(), *floats = av_frame_alloc();
    enum media_result result = MEDIA_FAILED;
    bool going = !too_long || fail_long(scan, error);
    while (going && (result = track_read(track, decoded, error)) == MEDIA_FRAME)
        going = scan_frame(scan, decoded, floats, error);
    av_frame_free(&decoded);
    av_frame_free(&floats);
    bool whole = result == MEDIA_END && track_measure(track, &scan->spectrogram->length, error);
    track_destroy(track);
    if (!whole)
        return false;
    if (!scan->spectrogram->length.numerator)
        return error_set(error, STATUS_BAD_INPUT, "%s: the track holds no sound", scan->path);
    add_silence(scan, scan->window + FOURIER_LANES * scan->rate / COLUMN_RATE);
    use_samples(scan);
    scan->spectrogram->slice_count =
        (int)((scan->count * SLICE_RATE + scan->rate - 1) / scan->rate);
    return true;
}

bool spectrogram_read(struct spectrogram *spectrogram, const char *path, struct error *error)
{
    *spectrogram = (struct spectrogram){0};
    struct scan scan = {spectrogram,
                        path,
                        .converter = swr_alloc(),
                        .pairs = g_array_new(false, true, 2 * sizeof(float)),
                        .columns = g_array_new(false, false, sizeof(packed_power)),
                        .slices = g_array_new(false, false, sizeof(struct slice))};
    bool read = scan_track(&scan, error);
    spectrogram->columns = (void *)g_array_free(scan.columns, false);
    spectrogram->slices = (void *)g_array_free(scan.slices, false);
    g_array_unref(scan.pairs);
    fourier_destroy(scan.fourier);
    swr_free(&scan.converter);
    return read;
}

void spectrogram_free(struct spectrogram *spectrogram)
{
    g_free(spectrogram->columns);
    g_free(spectrogram->slices);
}

static int compare_falling(const void *a, const void *b)
{
    float first = *(const float *)a, second = *(const float *)b;
    return (first < second) - (first > second);
}

// One second in twenty rises above it, not counting those that are all but silent.
double power_peak(const float *powers, int count, int stride, double rate)
{
    int span = MAX(1, (int)rate), seconds = count / span + 1, sounding = 0;
    g_autofree float *peaks = g_new0(float, seconds);
    for (int second = 0, i = 0; second < seconds; second++)
        for (int end = MIN(count, i + span); i < end; i++)
            peaks[second] = MAX(peaks[second], powers[(size_t)i * stride]);
    qsort(peaks, seconds, sizeof *peaks, compare_falling);
    while (sounding < seconds && peaks[sounding] > peaks[0] / 1e4F)
        sounding++;
    return peaks[sounding / 20];
}
