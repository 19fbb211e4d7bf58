#include "cli/media/audio.h"

#include "cli/base/file_stamp.h"
#include "cli/media/track.h"

#include <glib.h>
#include <libavutil/opt.h>
#include <libswresample/swresample.h>
#include <math.h>
#include <pthread.h>

struct audio {
    char *path;
    int64_t start, fade_in, fade_out, length; // in samples

    struct track *track;
    SwrContext *resampler;
    AVFrame *decoded;
    AVFrame *ready;      // the resampled stretch in hand
    int64_t ready_first; // its place in the track
    bool exhausted;
};

static bool fail_empty(const char *path, struct error *error)
{
    return error_set(error, STATUS_BAD_INPUT, "%s: the track holds no sound", path);
}

static bool measure(const char *path, struct rational *length, struct error *error)
{
    struct track *track = track_create(media_open(path, MEDIA_AUDIO, 1, error));
    bool measured = track && track_measure(track, length, error);
    track_destroy(track);
    return measured && (length->numerator > 0 || fail_empty(path, error));
}

// Measuring decodes it all, and the same track tends to be asked about again.
bool audio_length(const char *path, struct rational *length, struct error *error)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static uint64_t last_stamp;
    static struct rational last_length;
    uint64_t stamp = file_stamp(path);
    pthread_mutex_lock(&lock);
    bool known = stamp && stamp == last_stamp;
    *length = last_length;
    pthread_mutex_unlock(&lock);
    if (!known && !measure(path, length, error))
        return false;
    pthread_mutex_lock(&lock);
    last_stamp = stamp;
    last_length = *length;
    pthread_mutex_unlock(&lock);
    return true;
}

static int configure_resampler(struct audio *audio)
{
    swr_free(&audio->resampler);
    audio->resampler = swr_alloc();
    int code = swr_config_frame(audio->resampler, audio->ready, audio->decoded);
    // Mono keeps its level in both channels, and a mix of more than two can't clip.
    static const double doubled[AUDIO_CHANNELS] = {1, 1};
    if (code >= 0 && audio->decoded->ch_layout.nb_channels == 1)
        code = swr_set_matrix(audio->resampler, doubled, 1);
    av_opt_set_double(audio->resampler, "rematrix_maxval", 1, 0);
    return code < 0 ? code : swr_init(audio->resampler);
}

static int resample(struct audio *audio)
{
    av_frame_unref(audio->ready);
    audio->ready->format = AV_SAMPLE_FMT_FLT;
    audio->ready->sample_rate = AUDIO_RATE;
    av_channel_layout_default(&audio->ready->ch_layout, AUDIO_CHANNELS);
    if (audio->exhausted)
        return audio->resampler ? swr_convert_frame(audio->resampler, audio->ready, NULL) : 0;

    AVChannelLayout *layout = &audio->decoded->ch_layout;
    if (layout->order == AV_CHANNEL_ORDER_UNSPEC)
        av_channel_layout_default(layout, layout->nb_channels);
    int code = audio->resampler ? swr_convert_frame(audio->resampler, audio->ready, audio->decoded)
                                : AVERROR_INPUT_CHANGED;
    if (code != AVERROR_INPUT_CHANGED)
        return code;
    code = configure_resampler(audio);
    return code < 0 ? code : swr_convert_frame(audio->resampler, audio->ready, audio->decoded);
}

static bool advance(struct audio *audio, struct error *error)
{
    enum media_result result = track_read(audio->track, audio->decoded, error);
    if (result == MEDIA_FAILED)
        return false;
    audio->exhausted = result == MEDIA_END;
    audio->ready_first += audio->ready->nb_samples;
    int code = resample(audio);
    return code >= 0 || error_set(error, STATUS_BAD_INPUT, "%s: can't make stereo of its sound: %s",
                                  audio->path, av_err2str(code));
}

static bool rewind_track(struct audio *audio, struct error *error)
{
    track_destroy(audio->track);
    swr_free(&audio->resampler);
    av_frame_unref(audio->ready);
    audio->ready_first = 0;
    audio->track = track_create(media_open(audio->path, MEDIA_AUDIO, 1, error));
    return audio->track && advance(audio, error) &&
           (!audio->exhausted || fail_empty(audio->path, error));
}

struct audio *audio_open(const struct soundtrack *sound, int64_t length, struct error *error)
{
    struct audio *audio = g_new(struct audio, 1);
    *audio = (struct audio){.path = g_strdup(sound->path),
                            .start = llround(sound->start * AUDIO_RATE),
                            .fade_in = llround(sound->fade_in * AUDIO_RATE),
                            .fade_out = llround(sound->fade_out * AUDIO_RATE),
                            .length = length,
                            .decoded = av_frame_alloc(),
                            .ready = av_frame_alloc()};
    if (rewind_track(audio, error))
        return audio;
    audio_close(audio);
    return NULL;
}

void audio_close(struct audio *audio)
{
    if (!audio)
        return;
    track_destroy(audio->track);
    swr_free(&audio->resampler);
    av_frame_free(&audio->decoded);
    av_frame_free(&audio->ready);
    g_free(audio->path);
    g_free(audio);
}

static float ramp(int64_t distance, int64_t fade)
{
    return distance >= fade ? 1 : distance <= 0 ? 0 : (float)distance / (float)fade;
}

bool audio_read(struct audio *audio, int64_t first, int count, float *samples, struct error *error)
{
    if (count && audio->ready_first > MAX(0, first + audio->start) && !rewind_track(audio, error))
        return false;
    for (int64_t at = first; at < first + count; at++) {
        int64_t place = at + audio->start;
        while (!audio->exhausted && place >= audio->ready_first + audio->ready->nb_samples)
            if (!advance(audio, error))
                return false;
        place -= audio->ready_first;
        bool sounding = place >= 0 && place < audio->ready->nb_samples;
        float gain = ramp(at, audio->fade_in) * ramp(audio->length - 1 - at, audio->fade_out);
        const float *ready = (const float *)audio->ready->data[0];
        for (int channel = 0; channel < AUDIO_CHANNELS; channel++) {
            float sample = sounding ? ready[place * AUDIO_CHANNELS + channel] : 0;
            *samples++ = isfinite(sample) ? sample * gain : 0;
        }
    }
    return true;
}
