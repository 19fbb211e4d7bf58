#include "cli/media/track.h"

#include <glib.h>
#include <libavutil/avstring.h>

enum {
    // Containers round their timestamps, and recorders' waver. Within this, samples follow on.
    SLACK_MILLISECONDS = 30,
    // A larger jump, in seconds, is a clock that has started again.
    MOST_OVERLAP = 1,
    MOST_GAP = 86400,
    MOST_BROADCAST_GAP = 10,
    MOST_PADDING = 4096, // samples: two blocks of HE-AAC
    SILENCE_BLOCK = 4096,
};

// Others have no timestamps but those that FFmpeg works out by counting.
static const char timed_formats[] = "mov,matroska,avi,mpegts,mpeg,flv,nut,mxf,asf,ogg";

struct track {
    struct media *media;
    bool timed;
    int rate;       // the first frame's, at which the rest of these count
    int64_t origin; // the timestamp of sample 0
    int64_t first;  // the timestamp of the first decoded sample
    int64_t lead;   // the silence before that
    int64_t length; // so far, with the frame in hand
    AVFrame *held;
    bool cutting;    // an overlap has taken all of the last frame, and may go on
    int64_t silence; // still due before the frame in hand, at that frame's rate
};

struct track *track_create(struct media *media)
{
    if (!media)
        return NULL;
    struct track *track = g_new(struct track, 1);
    *track =
        (struct track){.media = media,
                       .timed = av_match_list(media->format->iformat->name, timed_formats, ','),
                       .held = av_frame_alloc()};
    return track;
}

void track_destroy(struct track *track)
{
    if (!track)
        return;
    media_close(track->media);
    av_frame_free(&track->held);
    g_free(track);
}

// Held far enough within range that a few can be added.
static int64_t in_samples(const struct track *track, int64_t time, AVRational unit)
{
    return av_clip64(av_rescale_q(time, unit, (AVRational){1, track->rate}), INT64_MIN / 8,
                     INT64_MAX / 8);
}

// A file starts to play with its sound or its picture, whichever comes first.
static void start_clock(struct track *track)
{
    const struct media *media = track->media;
    track->rate = track->held->sample_rate;
    track->timed &= track->held->pts != AV_NOPTS_VALUE;
    track->origin = track->first = in_samples(track, track->held->pts, media->stream->time_base);
    for (unsigned i = 0; i < media->format->nb_streams; i++) {
        const AVStream *stream = media->format->streams[i];
        if (stream->codecpar->codec_type == AVMEDIA_TYPE_VIDEO &&
            !(stream->disposition & AV_DISPOSITION_ATTACHED_PIC) &&
            stream->start_time != AV_NOPTS_VALUE)
            track->origin =
                MIN(track->origin, in_samples(track, stream->start_time, stream->time_base));
    }
}

// How long after the samples so far the frame in hand is due. Negative if it overlaps them.
static int64_t find_gap(struct track *track)
{
    const struct media *media = track->media;
    if (!track->timed || track->held->pts == AV_NOPTS_VALUE)
        return 0;
    int64_t gap = in_samples(track, track->held->pts, media->stream->time_base) - track->origin -
                  track->length;
    bool broadcast = track->length && media->format->iformat->flags & AVFMT_TS_DISCONT;
    int64_t second = track->rate;
    if (gap < -MOST_OVERLAP * second ||
        gap > (broadcast ? MOST_BROADCAST_GAP : MOST_GAP) * second) {
        track->origin += gap;
        return 0;
    }
    return track->cutting || llabs(gap) > second * SLACK_MILLISECONDS / 1000 ? gap : 0;
}

static int drop_samples(AVFrame *frame, int count)
{
    int code = av_frame_make_writable(frame);
    frame->nb_samples -= count;
    return code < 0
               ? code
               : av_samples_copy(frame->extended_data, frame->extended_data, 0, count,
                                 frame->nb_samples, frame->ch_layout.nb_channels, frame->format);
}

static enum media_result fail_memory(struct error *error)
{
    error_out_of_memory(error);
    return MEDIA_FAILED;
}

// Takes the next frame in hand, which may leave no samples.
static enum media_result decode_next(struct track *track, struct error *error)
{
    AVFrame *held = track->held;
    enum media_result result = media_read(track->media, held, error);
    if (result != MEDIA_FRAME)
        return result;
    bool opening = !track->rate;
    if (opening)
        start_clock(track);
    int64_t gap = av_rescale(find_gap(track), held->sample_rate, track->rate);
    if (gap < 0 && drop_samples(held, (int)MIN(-gap, held->nb_samples)) < 0)
        return fail_memory(error);
    track->cutting = !held->nb_samples;
    track->silence = MAX(gap, 0);
    track->lead = opening ? track->silence : track->lead;
    track->length += av_rescale(track->silence + held->nb_samples, track->rate, held->sample_rate);
    return MEDIA_FRAME;
}

static bool fill_silence(AVFrame *frame, const AVFrame *like, int count)
{
    frame->format = like->format;
    frame->sample_rate = like->sample_rate;
    frame->nb_samples = count;
    return av_channel_layout_copy(&frame->ch_layout, &like->ch_layout) >= 0 &&
           av_frame_get_buffer(frame, 0) >= 0 &&
           av_samples_set_silence(frame->extended_data, 0, count, frame->ch_layout.nb_channels,
                                  frame->format) >= 0;
}

enum media_result track_read(struct track *track, AVFrame *frame, struct error *error)
{
    av_frame_unref(frame);
    while (!track->held->nb_samples) {
        enum media_result result = decode_next(track, error);
        if (result != MEDIA_FRAME)
            return result;
    }
    if (!track->silence) {
        av_frame_move_ref(frame, track->held);
        return MEDIA_FRAME;
    }
    int count = (int)MIN(track->silence, SILENCE_BLOCK);
    track->silence -= count;
    return fill_silence(frame, track->held, count) ? MEDIA_FRAME : fail_memory(error);
}

// The timestamp at which the file says that its sound ends, or INT64_MAX.
static int64_t find_stated_end(const struct track *track)
{
    const struct media *media = track->media;
    const AVFormatContext *format = media->format;
    const AVStream *stream = media->stream;
    if (av_match_name("matroska", format->iformat->name) && format->duration > 0)
        return in_samples(track, format->duration, AV_TIME_BASE_Q);
    if (!av_match_name("mov", format->iformat->name))
        return INT64_MAX;

    // Apple's encoders note the true count of samples in the fourth word of a tag.
    const AVDictionaryEntry *tag = av_dict_get(format->metadata, "iTunSMPB", NULL, 0);
    char *rest = tag ? tag->value : NULL;
    int64_t count = 0;
    for (int word = 0; rest && word < 4; word++)
        count = g_ascii_strtoll(rest, &rest, 16);
    if (count > 0)
        return av_sat_add64(track->first, count);

    // Others shorten the last packet, or the edit list.
    int64_t end = media->packets_end;
    if (stream->duration > 0 && stream->start_time != AV_NOPTS_VALUE)
        end = MIN(end, av_sat_add64(stream->start_time, stream->duration));
    return in_samples(track, end, stream->time_base);
}

static int64_t count_padding(const struct track *track)
{
    const struct media *media = track->media;
    if (!track->timed || media->decoder->codec_descriptor->props & AV_CODEC_PROP_LOSSLESS)
        return 0;
    // An excess of one tick is only rounding, and a long one is a length that was stated wrongly.
    int64_t excess =
        av_sat_sub64(track->first + track->length - track->lead, find_stated_end(track));
    bool padded = excess >= in_samples(track, 1, media->stream->time_base) &&
                  excess <= MOST_PADDING && excess < track->length;
    return padded ? excess : 0;
}

bool track_measure(struct track *track, struct rational *length, struct error *error)
{
    enum media_result result;
    while ((result = decode_next(track, error)) == MEDIA_FRAME)
        continue;
    *length = track->rate ? (struct rational){track->length - count_padding(track), track->rate}
                          : (struct rational){0, 1};
    return result == MEDIA_END;
}
