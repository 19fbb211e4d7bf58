#include "cli/preview/sound_feed.h"

#include "cli/base/file_stamp.h"

#include <inttypes.h>
#include <math.h>
#include <pthread.h>

enum { PIECE_SAMPLES = SOUND_PIECE_SECONDS * AUDIO_RATE };

struct tune tune_create(const struct soundtrack *track, const struct scene *scene)
{
    if (!track->path)
        return (struct tune){0};
    struct tune tune = {*track, .length = llround((double)scene->frame_count * AUDIO_RATE *
                                                  (double)scene->fps.denominator /
                                                  (double)scene->fps.numerator)};
    g_autofree char *facts =
        g_strdup_printf("%" PRIx64 " %" PRId64 " %a %a %a", file_stamp(track->path), tune.length,
                        track->start, track->fade_in, track->fade_out);
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_MD5, facts, -1);
    g_strlcpy(tune.id, sum, sizeof tune.id);
    return tune_copy(&tune);
}

struct tune tune_copy(const struct tune *tune)
{
    struct tune copy = *tune;
    copy.track.path = g_strdup(tune->track.path);
    return copy;
}

void tune_release(struct tune *tune)
{
    g_free((char *)tune->track.path);
    *tune = (struct tune){0};
}

struct sound_feed {
    pthread_mutex_t lock;
    struct audio *audio; // left where the last piece ended, or NULL
    char id[sizeof((struct tune *)0)->id];
};

struct sound_feed *sound_feed_create(void)
{
    struct sound_feed *feed = g_new(struct sound_feed, 1);
    *feed = (struct sound_feed){PTHREAD_MUTEX_INITIALIZER, .audio = NULL};
    return feed;
}

void sound_feed_destroy(struct sound_feed *feed)
{
    audio_close(feed->audio);
    g_free(feed);
}

static bool decode(struct sound_feed *feed, const struct tune *tune, int64_t first, int count,
                   float *samples, struct error *error)
{
    pthread_mutex_lock(&feed->lock);
    if (!feed->audio || strcmp(feed->id, tune->id) != 0) {
        audio_close(feed->audio);
        feed->audio = audio_open(&tune->track, tune->length, error);
        g_strlcpy(feed->id, tune->id, sizeof feed->id);
    }
    bool read = feed->audio && audio_read(feed->audio, first, count, samples, error);
    if (!read)
        g_clear_pointer(&feed->audio, audio_close);
    pthread_mutex_unlock(&feed->lock);
    return read;
}

GBytes *sound_feed_read(struct sound_feed *feed, const struct tune *tune, int64_t piece,
                        struct error *error)
{
    int64_t first = piece * PIECE_SAMPLES;
    int count = (int)CLAMP(tune->length - first, 0, PIECE_SAMPLES);
    size_t total = (size_t)count * AUDIO_CHANNELS;
    float *samples = g_new0(float, total);
    if (!decode(feed, tune, first, count, samples, error)) {
        g_free(samples);
        return NULL;
    }
    int16_t *words = g_new(int16_t, total);
    for (size_t i = 0; i < total; i++)
        words[i] = GINT16_TO_LE((int16_t)lrintf(CLAMP(samples[i] * 32768, INT16_MIN, INT16_MAX)));
    g_free(samples);
    return g_bytes_new_take(words, total * sizeof *words);
}
