#include "cli/media/media.h"

#include "cli/media/end_tags.h"
#include "cli/media/file.h"
#include "cli/media/image.h"

#include <errno.h>
#include <glib.h>
#include <inttypes.h>
#include <libavutil/avstring.h>
#include <unistd.h>

enum { BUFFER_BYTES = 1 << 16 };

// Each holds all of its data in the one file, unlike a playlist.
static const char formats[] = "mov,matroska,avi,gif,apng,mpegts,mpeg,flv,nut,mxf,asf,ivf,"
                              "yuv4mpegpipe,ogg,mp3,wav,w64,aiff,caf,flac,aac,ac3,eac3,au,wv,amr";

// These have no framing that would tell a tag at their end from damage. MP3's reader knows of tags.
static const char bare_formats[] = "flac,aac,ac3,eac3,amr,au,ogg";

enum { BY_NAME_ALONE = 1 }; // the score of a format that only the extension suggests

static int read_bytes(void *opaque, uint8_t *buffer, int size)
{
    struct media *media = opaque;
    size_t count = CLAMP(media->size - media->position, 0, size);
    ssize_t got = count ? pread(media->file, buffer, count, media->position) : 0;
    if (got < 0)
        return AVERROR(errno);
    media->position += got;
    return got ? (int)got : AVERROR_EOF;
}

// FFmpeg asks only for the size, or for a place from the start.
static int64_t seek_bytes(void *opaque, int64_t offset, int whence)
{
    struct media *media = opaque;
    if (whence & AVSEEK_SIZE)
        return media->size;
    if ((whence & ~AVSEEK_FORCE) != SEEK_SET || offset < 0)
        return AVERROR(EINVAL);
    media->position = offset;
    return offset;
}

static void free_io(struct media *media)
{
    if (media->io)
        av_free(media->io->buffer);
    avio_context_free(&media->io);
}

// Shows FFmpeg the file from its start, up to this size.
static void show_bytes(struct media *media, int64_t size)
{
    free_io(media);
    media->position = 0;
    media->size = size;
    media->io = avio_alloc_context(av_malloc(BUFFER_BYTES), BUFFER_BYTES, 0, media, read_bytes,
                                   NULL, seek_bytes);
}

static int refuse_other_files(AVFormatContext *format, AVIOContext **io, const char *url, int flags,
                              AVDictionary **options)
{
    (void)format, (void)io, (void)url, (void)flags, (void)options;
    return AVERROR(EPERM);
}

static bool fail(const struct media *media, int code, struct error *error)
{
    return error_set(error, STATUS_BAD_INPUT, "%s: the file is damaged or cut short (%s)",
                     media->path, av_err2str(code));
}

bool media_check_footage_size(const char *path, int64_t width, int64_t height, struct error *error)
{
    return width * height <= MEDIA_FOOTAGE_MAX_PIXELS ||
           error_set(error, STATUS_BAD_INPUT,
                     "%s: %" PRId64 "x%" PRId64
                     " is too large: the limit for a video is %d million pixels a frame",
                     path, width, height, MEDIA_FOOTAGE_MAX_PIXELS / 1000000);
}

static bool check_sizes(const struct media *media, struct error *error)
{
    for (unsigned i = 0; media->kind == MEDIA_FOOTAGE && i < media->format->nb_streams; i++) {
        const AVCodecParameters *stated = media->format->streams[i]->codecpar;
        if (!media_check_footage_size(media->path, stated->width, stated->height, error))
            return false;
    }
    return true;
}

// With room for a decoder's padding.
static int most_pixels(const struct media *media)
{
    return media->kind == MEDIA_FOOTAGE ? MEDIA_FOOTAGE_MAX_PIXELS / 16 * 17 : IMAGE_MAX_PIXELS;
}

// This decodes a little, and a header may have understated the size.
static bool probe_streams(struct media *media, struct error *error)
{
    unsigned count = media->format->nb_streams;
    AVDictionary **options = g_new0(AVDictionary *, count);
    for (unsigned i = 0; i < count; i++)
        av_dict_set_int(&options[i], "max_pixels", most_pixels(media), 0);
    int code = avformat_find_stream_info(media->format, options);
    for (unsigned i = 0; i < count; i++)
        av_dict_free(&options[i]);
    g_free(options);
    return code >= 0 || fail(media, code, error);
}

static bool refuse_unknown(const struct media *media, const char *what, struct error *error)
{
    return error_set(error, STATUS_BAD_INPUT, "%s: not a known kind of %s file", media->path, what);
}

static bool open_format(struct media *media, const char *what, struct error *error)
{
    show_bytes(media, MAX(lseek(media->file, 0, SEEK_END), 0));
    // The name only settles doubts, as with an MP3 that begins with a large cover picture.
    const AVInputFormat *kind = NULL;
    g_autofree char *hint = g_strconcat("x", strrchr(media->path, '.'), NULL);
    int likeness = av_probe_input_buffer2(media->io, &kind, hint, NULL, 0, 0);
    if (likeness < 0)
        return refuse_unknown(media, what, error);
    if (!av_match_list(kind->name, formats, ','))
        return error_set(error, STATUS_BAD_INPUT, "%s: can't read %s from a file in the format %s",
                         media->path, what, kind->name);
    if (av_match_list(kind->name, bare_formats, ','))
        show_bytes(media, end_tags_find(media->file, media->size));

    media->format = avformat_alloc_context();
    media->format->pb = media->io;
    media->format->io_open = refuse_other_files;
    int code = avformat_open_input(&media->format, "", kind, NULL);
    if (code < 0)
        return likeness > BY_NAME_ALONE ? fail(media, code, error)
                                        : refuse_unknown(media, what, error);
    return check_sizes(media, error) && probe_streams(media, error) && check_sizes(media, error);
}

// Cover art is a video stream too, and FFmpeg may think it the best.
static int choose_stream(const struct media *media, enum AVMediaType type)
{
    AVStream *const *streams = media->format->streams;
    int best = av_find_best_stream(media->format, type, -1, -1, NULL, 0);
    if (best < 0 || media->kind != MEDIA_FOOTAGE ||
        !(streams[best]->disposition & AV_DISPOSITION_ATTACHED_PIC))
        return best;
    for (int i = 0; i < (int)media->format->nb_streams; i++)
        if (streams[i]->codecpar->codec_type == type &&
            !(streams[i]->disposition & AV_DISPOSITION_ATTACHED_PIC))
            return i;
    return -1;
}

static const AVCodec *choose_decoder(const AVStream *stream)
{
    // FFmpeg's own VP8 and VP9 decoders drop the alpha that WebM keeps beside the picture.
    enum AVCodecID id = stream->codecpar->codec_id;
    const AVCodec *with_alpha = NULL;
    if (av_dict_get(stream->metadata, "alpha_mode", NULL, 0) &&
        (id == AV_CODEC_ID_VP8 || id == AV_CODEC_ID_VP9))
        with_alpha = avcodec_find_decoder_by_name(id == AV_CODEC_ID_VP9 ? "libvpx-vp9" : "libvpx");
    return with_alpha ? with_alpha : avcodec_find_decoder(id);
}

// Or NULL. PCM, FLAC and ALAC are exact as they are.
static const AVCodec *find_integer_decoder(const AVCodecParameters *stream)
{
    enum { AAC_USAC = 41 }; // which only the float decoder knows
    enum AVCodecID id = stream->codec_id;
    if (id == AV_CODEC_ID_MP2 || id == AV_CODEC_ID_MP3)
        return avcodec_find_decoder_by_name(avcodec_get_name(id));
    if (id == AV_CODEC_ID_AAC && stream->profile != AAC_USAC)
        return avcodec_find_decoder_by_name("aac_fixed");
    return id == AV_CODEC_ID_AC3 ? avcodec_find_decoder_by_name("ac3_fixed") : NULL;
}

static bool open_decoder(struct media *media, enum AVMediaType type, bool exact, int threads,
                         struct error *error)
{
    int index = choose_stream(media, type);
    if (index < 0)
        return error_set(error, STATUS_BAD_INPUT, "%s: the file has no %s", media->path,
                         av_get_media_type_string(type));
    media->stream = media->format->streams[index];
    for (unsigned i = 0; i < media->format->nb_streams; i++)
        if (media->format->streams[i] != media->stream)
            media->format->streams[i]->discard = AVDISCARD_ALL;

    const AVCodec *codec = exact ? find_integer_decoder(media->stream->codecpar) : NULL;
    codec = codec ? codec : choose_decoder(media->stream);
    if (!codec)
        return error_set(error, STATUS_BAD_INPUT, "%s: this build of FFmpeg can't decode %s",
                         media->path, avcodec_get_name(media->stream->codecpar->codec_id));
    media->decoder = avcodec_alloc_context3(codec);
    int code = avcodec_parameters_to_context(media->decoder, media->stream->codecpar);
    media->decoder->pkt_timebase = media->stream->time_base;
    media->decoder->flags |= AV_CODEC_FLAG_BITEXACT;
    media->decoder->max_pixels = most_pixels(media);
    if (media->kind == MEDIA_FOOTAGE)
        media->decoder->err_recognition = MEDIA_STRICT;
    // Each thread holds a frame.
    bool is_large = (int64_t)media->decoder->width * media->decoder->height > 2560 * 1440;
    media->decoder->thread_count = MIN(threads, media->kind == MEDIA_FOOTAGE && is_large ? 8 : 16);
    if (code >= 0)
        code = avcodec_open2(media->decoder, codec, NULL);
    return code >= 0 || fail(media, code, error);
}

struct media *media_open(const char *path, enum media_kind kind, int threads, struct error *error)
{
    bool is_video = kind == MEDIA_VIDEO || kind == MEDIA_FOOTAGE;
    enum AVMediaType type = is_video ? AVMEDIA_TYPE_VIDEO : AVMEDIA_TYPE_AUDIO;
    struct media *media = g_new0(struct media, 1);
    media->kind = kind;
    media->path = g_strdup(path);
    media->packet = av_packet_alloc();
    media->packets_end = INT64_MAX;
    media->file = file_open(path, error);
    if (media->file >= 0 && open_format(media, av_get_media_type_string(type), error) &&
        open_decoder(media, type, kind == MEDIA_EXACT_AUDIO, threads, error))
        return media;
    media_close(media);
    return NULL;
}

void media_close(struct media *media)
{
    if (!media)
        return;
    avcodec_free_context(&media->decoder);
    avformat_close_input(&media->format);
    free_io(media);
    av_packet_free(&media->packet);
    if (media->file >= 0)
        close(media->file);
    g_free(media->path);
    g_free(media);
}

static int feed_decoder(struct media *media)
{
    int code = av_read_frame(media->format, media->packet);
    if (code == AVERROR_EOF)
        return avcodec_send_packet(media->decoder, NULL);
    if (code >= 0 && media->packet->stream_index == media->stream->index) {
        const AVPacket *packet = media->packet;
        bool timed = packet->pts != AV_NOPTS_VALUE && packet->duration > 0;
        media->packets_end = timed ? av_sat_add64(packet->pts, packet->duration) : INT64_MAX;
        code = avcodec_send_packet(media->decoder, packet);
    }
    av_packet_unref(media->packet);
    return code;
}

enum media_result media_read(struct media *media, AVFrame *frame, struct error *error)
{
    for (;;) {
        int code = avcodec_receive_frame(media->decoder, frame);
        if (code >= 0)
            return MEDIA_FRAME;
        if (code == AVERROR(EAGAIN))
            code = feed_decoder(media);
        if (code == AVERROR_EOF)
            return MEDIA_END;
        // Ordinary MP3 files hold tags between and after their frames, which players pass over.
        bool stray = code == AVERROR_INVALIDDATA && media->decoder->codec_id == AV_CODEC_ID_MP3;
        if (code < 0 && !stray) {
            fail(media, code, error);
            return MEDIA_FAILED;
        }
    }
}
