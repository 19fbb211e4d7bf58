// A video that FFmpeg reads. It decodes on several threads until something goes wrong, and then on
// one, since only so can it tell which frame is at fault, and whether any is.
#include "cli/base/warning.h"
#include "cli/media/footage_source.h"
#include "cli/media/packets.h"

#include <libavutil/avstring.h>

enum {
    // After a seek into an open GOP, H.264 refers for a while to frames that it doesn't need.
    SETTLING_PACKETS = 32,
    // Sound that starts no sooner than this before the picture is only an encoder's run-up.
    RUN_UP_MILLISECONDS = 50,
    FAR_SECONDS = 4, // where no index says where the key frames are
};

static const AVRational FLICK = {1, FLICKS};

// Times are in ticks of the stream's time base.
struct stream {
    struct footage_source source;
    const char *path;
    struct media *media;
    int threads;
    bool is_careful;
    AVFrame *held; // the first frame, until it is read

    int64_t origin; // when the file starts to play
    int64_t period; // of a usual frame
    int64_t last;   // when the last frame is shown
    struct packet_mark first;

    // Since the last seek.
    bool wants_key;
    int settling;
    int64_t least;  // frames before the key frame aren't whole
    int64_t shown;  // of the latest frame, or AV_NOPTS_VALUE
    int64_t sought; // a time that is known to be reached
};

static int64_t to_flicks(const struct stream *stream, int64_t time)
{
    int64_t since = av_sat_sub64(time, stream->origin);
    return av_clip64(
        av_rescale_q_rnd(since, stream->media->stream->time_base, FLICK, AV_ROUND_DOWN),
        INT64_MIN / 4, INT64_MAX / 4);
}

static int64_t to_ticks(const struct stream *stream, int64_t time)
{
    return av_sat_add64(stream->origin,
                        av_rescale_q(time, FLICK, stream->media->stream->time_base));
}

static enum media_result fail(const struct stream *stream, const char *state, int64_t time,
                              struct error *error)
{
    footage_fail(stream->path, state, time == AV_NOPTS_VALUE ? 0 : to_flicks(stream, time), error);
    return MEDIA_FAILED;
}

static void forget_place(struct stream *stream)
{
    stream->wants_key = true;
    stream->settling = 0;
    stream->least = stream->shown = stream->sought = AV_NOPTS_VALUE;
}

static bool reopen(struct stream *stream, struct error *error)
{
    struct media *media = media_open(stream->path, MEDIA_FOOTAGE, stream->threads, error);
    if (!media)
        return false;
    media_close(stream->media);
    stream->media = media;
    forget_place(stream);
    return true;
}

static bool start_over(struct stream *stream, struct error *error)
{
    if (!packets_return(stream->media, stream->first))
        return reopen(stream, error);
    avcodec_flush_buffers(stream->media->decoder);
    forget_place(stream);
    return true;
}

static bool feed(struct stream *stream)
{
    struct media *media = stream->media;
    const AVPacket *packet = media->packet;
    enum media_result result = packets_read(media);
    if (result != MEDIA_FRAME)
        return result == MEDIA_END && avcodec_send_packet(media->decoder, NULL) >= 0;
    if (stream->wants_key && !(packet->flags & AV_PKT_FLAG_KEY) && packets_can_seek(media))
        return true;
    if (stream->wants_key)
        stream->least = packet->pts;
    stream->wants_key = false;
    if (stream->is_careful && media->decoder->codec_id == AV_CODEC_ID_H264)
        media->decoder->err_recognition = stream->settling-- > 0 ? 0 : MEDIA_STRICT;
    stream->settling = MAX(stream->settling, 0);
    int64_t before = stream->sought;
    stream->sought = packet_time(packet);
    if (avcodec_send_packet(media->decoder, packet) < 0)
        return false;
    stream->sought = MAX(before, av_sat_add64(stream->sought, stream->period));
    return true;
}

// Leaves the frame's time in its `pts`.
static enum media_result decode(struct stream *stream, AVFrame *frame, struct error *error)
{
    for (;;) {
        int code = avcodec_receive_frame(stream->media->decoder, frame);
        if (code == AVERROR(EAGAIN) && feed(stream))
            continue;
        int64_t due = av_sat_add64(stream->shown, stream->period);
        if (code == AVERROR_EOF)
            return stream->shown == AV_NOPTS_VALUE || due >= stream->last
                       ? MEDIA_END
                       : fail(stream, "damaged", due, error);
        if (code < 0)
            return fail(stream, "damaged", stream->sought, error);

        frame->pts = frame->best_effort_timestamp;
        if (frame->pts == AV_NOPTS_VALUE)
            frame->pts = stream->shown == AV_NOPTS_VALUE ? MAX(stream->least, 0) : due;
        if (frame->pts < stream->least && stream->shown == AV_NOPTS_VALUE)
            continue;
        if (frame->decode_error_flags || frame->flags & AV_FRAME_FLAG_CORRUPT)
            return fail(stream, "damaged", frame->pts, error);
        if (frame->pts >= stream->shown) {
            stream->shown = frame->pts;
            return MEDIA_FRAME;
        }
        if (to_flicks(stream, frame->pts) < to_flicks(stream, stream->shown) - FLICKS)
            return fail(stream, "out of order", due, error);
    }
}

static enum media_result stream_read(struct footage_source *source, struct footage_frame *frame,
                                     struct error *error)
{
    struct stream *stream = (struct stream *)source;
    bool was_held = stream->held;
    AVFrame *decoded = was_held ? g_steal_pointer(&stream->held) : av_frame_alloc();
    enum media_result result = was_held ? MEDIA_FRAME : decode(stream, decoded, error);
    if (result == MEDIA_FRAME)
        *frame = (struct footage_frame){to_flicks(stream, decoded->pts) - source->slack,
                                        .path = stream->path, .decoded = decoded};
    else
        av_frame_free(&decoded);
    return result;
}

static bool stream_seek(struct footage_source *source, int64_t time, struct error *error)
{
    struct stream *stream = (struct stream *)source;
    if (stream->media->decoder->thread_count > stream->threads && !reopen(stream, error))
        return false;
    struct media *media = stream->media;
    if (time == 0 || !packets_can_seek(media))
        return start_over(stream, error);
    int64_t aim = to_ticks(stream, time);
    if (av_seek_frame(media->format, media->stream->index, aim, AVSEEK_FLAG_BACKWARD) < 0)
        return start_over(stream, error);
    avcodec_flush_buffers(media->decoder);
    forget_place(stream);
    stream->settling = SETTLING_PACKETS;
    stream->sought = aim;
    return true;
}

static bool stream_is_far(struct footage_source *source, int64_t from, int64_t to)
{
    const struct stream *stream = (struct stream *)source;
    const struct media *media = stream->media;
    if (to - from < FLICKS / 2 || !packets_can_seek(media))
        return false;
    if (!av_match_list(media->format->iformat->name, "mov,matroska,avi", ','))
        return to - from > FAR_SECONDS * FLICKS;
    const AVIndexEntry *key = avformat_index_get_entry_from_timestamp(
        media->stream, to_ticks(stream, to), AVSEEK_FLAG_BACKWARD);
    return key && to_flicks(stream, key->timestamp) > from + FLICKS / 4;
}

static bool stream_take_care(struct footage_source *source)
{
    struct stream *stream = (struct stream *)source;
    bool was_careful = stream->is_careful;
    stream->is_careful = true;
    stream->threads = 1;
    return !was_careful;
}

static void stream_destroy(struct footage_source *source)
{
    struct stream *stream = (struct stream *)source;
    av_frame_free(&stream->held);
    media_close(stream->media);
    g_free(stream);
}

static const int32_t *find_display_matrix(const AVStream *stream, const AVFrame *frame)
{
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 31, 100)
    const AVPacketSideData *side =
        av_packet_side_data_get(stream->codecpar->coded_side_data,
                                stream->codecpar->nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);
    const void *matrix = side ? side->data : NULL;
#else
    const void *matrix = av_stream_get_side_data(stream, AV_PKT_DATA_DISPLAYMATRIX, NULL);
#endif
    const AVFrameSideData *own = av_frame_get_side_data(frame, AV_FRAME_DATA_DISPLAYMATRIX);
    return matrix ? matrix : own ? (const void *)own->data : NULL;
}

// The matrix takes (x, y) to (m[0] x + m[3] y, m[1] x + m[4] y). An angle alone would miss a
// mirror.
static int find_orientation(const int32_t *m, const char *path)
{
    if (!m)
        return 1;
    if (m[0] && m[1])
        warn("%s: its rotation is rounded to a quarter turn", path);
    if (llabs(m[0]) >= llabs(m[1]))
        return m[4] >= 0 ? (m[0] >= 0 ? 1 : 2) : (m[0] >= 0 ? 4 : 3);
    return m[1] >= 0 ? (m[3] >= 0 ? 5 : 6) : (m[3] >= 0 ? 8 : 7);
}

static void describe_frames(struct stream *stream)
{
    struct media *media = stream->media;
    AVRational aspect = av_guess_sample_aspect_ratio(media->format, media->stream, stream->held);
    stream->source.pixel_aspect = aspect.num > 0 ? CLAMP(av_q2d(aspect), 1.0 / 16, 16) : 1;
    stream->source.orientation =
        find_orientation(find_display_matrix(media->stream, stream->held), stream->path);
    if (media->stream->codecpar->field_order > AV_FIELD_PROGRESSIVE)
        warn("%s: the video is interlaced, and both fields are shown at once; deinterlace it first",
             stream->path);
}

// As a sound track's does, the clock starts with the sound if that comes first.
static int64_t find_origin(const struct stream *stream, int64_t first)
{
    const struct media *media = stream->media;
    int index = av_find_best_stream(media->format, AVMEDIA_TYPE_AUDIO, -1, -1, NULL, 0);
    const AVStream *sound = index >= 0 ? media->format->streams[index] : NULL;
    if (!sound || sound->start_time == AV_NOPTS_VALUE)
        return first;
    AVRational tick = media->stream->time_base;
    int64_t start = av_rescale_q(sound->start_time, sound->time_base, tick);
    int64_t run_up = av_rescale_q(RUN_UP_MILLISECONDS, (AVRational){1, 1000}, tick);
    return av_sat_sub64(first, start) > run_up ? start : first;
}

// A rounded end would make a loop drift, and `duration: video` a frame too long.
static int64_t snap_length(const struct stream *stream, int64_t length, AVRational rate)
{
    int64_t count = rate.num > 0 ? av_rescale_q(length, FLICK, av_inv_q(rate)) : 0;
    int64_t snapped =
        count > 0 ? av_rescale_q_rnd(count, av_inv_q(rate), FLICK, AV_ROUND_DOWN) : length;
    return llabs(snapped - length) <= 3 * stream->source.slack ? snapped : length;
}

static bool find_end(struct stream *stream, struct packet_span *span, struct error *error)
{
    if (packets_measure_end(stream->media, stream->period, span))
        return true;
    if (!start_over(stream, error))
        return false;
    *span = packets_measure(stream->media, stream->period);
    return true;
}

static bool prepare(struct stream *stream, struct error *error)
{
    if (!reopen(stream, error))
        return false;
    stream->first = packets_mark(stream->media);
    AVRational tick = stream->media->stream->time_base;
    AVRational rate = av_guess_frame_rate(stream->media->format, stream->media->stream, NULL);
    stream->period = MAX(rate.num > 0 ? av_rescale_q(1, av_inv_q(rate), tick) : 0, 1);
    stream->source.slack = av_rescale_q(1, tick, FLICK) / 2 + 1;
    struct packet_span span;
    if (!find_end(stream, &span, error) || !start_over(stream, error))
        return false;

    int64_t stated = stream->media->stream->start_time;
    stated = stated == AV_NOPTS_VALUE ? 0 : stated;
    stream->origin = find_origin(stream, stated);
    if (!span.is_whole) {
        fail(stream, "cut short or damaged", span.end, error);
        return false;
    }
    enum media_result result;
    while ((result = decode(stream, stream->held, error)) == MEDIA_FAILED)
        if (!stream_take_care(&stream->source) || !reopen(stream, error))
            return false;
    if (result == MEDIA_END)
        return error_set(error, STATUS_BAD_INPUT, "%s: the video has no frames", stream->path);
    // Packets that have only their times of decoding are all early by as much as the first.
    int64_t early = stream->least == AV_NOPTS_VALUE ? av_sat_sub64(stream->held->pts, stated) : 0;
    stream->origin =
        av_sat_add64(find_origin(stream, av_sat_sub64(stream->held->pts, early)), early);
    stream->last = span.last;
    stream->source.length =
        snap_length(stream, to_flicks(stream, av_sat_add64(span.end, early)), rate);
    describe_frames(stream);
    return true;
}

struct footage_source *footage_open_stream(const char *path, int threads, struct error *error)
{
    static const struct footage_methods methods = {stream_read, stream_seek, stream_is_far,
                                                   stream_take_care, stream_destroy};
    struct stream *stream = g_new(struct stream, 1);
    *stream = (struct stream){
        .source.methods = &methods, .path = path, .threads = threads, .held = av_frame_alloc()};
    if (prepare(stream, error))
        return &stream->source;
    stream_destroy(&stream->source);
    return NULL;
}
