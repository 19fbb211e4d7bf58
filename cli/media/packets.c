#include "cli/media/packets.h"

#include "cli/media/ffmpeg_log.h"
#include "cli/media/file.h"
#include "cli/media/picture_file.h"

#include <libavutil/avstring.h>

static bool is_in_format(const struct media *media, const char *names)
{
    return av_match_list(media->format->iformat->name, names, ',');
}

int64_t packet_time(const AVPacket *packet)
{
    return packet->pts != AV_NOPTS_VALUE ? packet->pts : packet->dts;
}

struct watch {
    const AVFormatContext *format;
    bool complained;
};

static void hear(void *user, const void *source, int level, const char *line)
{
    (void)line;
    struct watch *watch = user;
    watch->complained |= source == watch->format && level <= AV_LOG_ERROR;
}

// Matroska's reader skips damage, or stops at it, and tells only the log. The gap would pass for a
// variable frame rate.
enum media_result packets_read(struct media *media)
{
    AVPacket *packet = media->packet;
    struct watch watch = {is_in_format(media, "matroska") ? media->format : NULL, false};
    ffmpeg_log_listen(&(struct log_listener){hear, &watch});
    int code = 0;
    do {
        av_packet_unref(packet);
        code = av_read_frame(media->format, packet);
    } while (code >= 0 && packet->stream_index != media->stream->index);
    ffmpeg_log_listen(NULL);
    if ((watch.format && watch.complained) || (code >= 0 && packet->flags & AV_PKT_FLAG_CORRUPT))
        return MEDIA_FAILED;
    return code >= 0 ? MEDIA_FRAME : code == AVERROR_EOF ? MEDIA_END : MEDIA_FAILED;
}

bool packets_can_seek(const struct media *media)
{
    return !is_in_format(media, "gif,apng");
}

struct packet_mark packets_mark(struct media *media)
{
    bool read = packets_read(media) == MEDIA_FRAME;
    return (struct packet_mark){packet_time(media->packet), read ? media->packet->pos : -1};
}

bool packets_return(struct media *media, struct packet_mark mark)
{
    int index = media->stream->index;
    return mark.place >= 0 && is_in_format(media, "mov,matroska") &&
           av_seek_frame(media->format, index, mark.time, AVSEEK_FLAG_BACKWARD) >= 0 &&
           packets_mark(media).place == mark.place &&
           av_seek_frame(media->format, index, mark.time, AVSEEK_FLAG_BACKWARD) >= 0;
}

// Whether the file holds all that its header or its index promises.
static bool is_whole(const struct media *media, int64_t end)
{
    AVStream *stream = media->stream;
    if (is_in_format(media, "gif,apng")) {
        struct error unused;
        struct picture_file file;
        g_autoptr(GBytes) bytes = file_map(media->path, &unused);
        return bytes && picture_file_inspect(bytes, media->path, &file, &unused) && !file.is_cut;
    }
    if (is_in_format(media, "avi"))
        return end >= stream->nb_frames - 1;
    int count = is_in_format(media, "mov") ? avformat_index_get_entries_count(stream) : 0;
    const AVIndexEntry *last = avformat_index_get_entry(stream, count - 1);
    return !last || last->pos + last->size <= media->size;
}

struct packet_span packets_measure(struct media *media, int64_t period)
{
    struct packet_span span = {AV_NOPTS_VALUE, AV_NOPTS_VALUE, false, false};
    const AVPacket *packet = media->packet;
    enum media_result result;
    while ((result = packets_read(media)) == MEDIA_FRAME) {
        span.has_key |= packet->flags & AV_PKT_FLAG_KEY;
        int64_t time = packet_time(packet) == AV_NOPTS_VALUE ? span.end : packet_time(packet);
        if (packet->flags & AV_PKT_FLAG_DISCARD || time <= span.last)
            continue;
        span.last = time;
        span.end = av_sat_add64(time, packet->duration > 0 ? packet->duration : period);
    }
    span.is_whole = result == MEDIA_END && is_whole(media, span.end);
    return span;
}

// Frames are stored out of order, so the last can be missed unless a key frame is met first.
bool packets_measure_end(struct media *media, int64_t period, struct packet_span *span)
{
    const AVStream *stream = media->stream;
    const AVFormatContext *format = media->format;
    int64_t start = format->start_time == AV_NOPTS_VALUE ? 0 : format->start_time;
    for (int64_t back = 0; packets_can_seek(media) && back < MIN(format->duration, INT64_MAX / 8);
         back = 4 * back + AV_TIME_BASE) {
        int64_t aim = av_sat_add64(start, format->duration - back);
        if (av_seek_frame(media->format, stream->index,
                          av_rescale_q(aim, AV_TIME_BASE_Q, stream->time_base),
                          AVSEEK_FLAG_BACKWARD) < 0)
            continue;
        *span = packets_measure(media, period);
        if (!span->is_whole || (span->has_key && span->last != AV_NOPTS_VALUE))
            return span->is_whole;
    }
    return false;
}
