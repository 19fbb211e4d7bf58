#include "cli/output/muxer.h"

#include "cli/output/file_io.h"
#include "cli/output/soundtrack.h"

#include <glib.h>
#include <libavutil/opt.h>

enum { VIDEO, SOUND }; // the streams
enum { LEAST_TIMESCALE = 10000 };

struct muxer {
    struct staged *file;
    AVFormatContext *format;
    AVRational rate;
    struct sound *sound;
    int64_t sound_shift; // in samples
    AVPacket *sound_packet;
};

static bool check(const struct muxer *muxer, int code, struct error *error)
{
    code = muxer->format && muxer->format->pb->error < 0 ? muxer->format->pb->error : code;
    return code >= 0 || staged_fail(muxer->file, AVUNERROR(code), error);
}

// Moving an MP4's index to the front reads the file back.
static int open_again(AVFormatContext *format, AVIOContext **io, const char *url, int flags,
                      AVDictionary **options)
{
    (void)url, (void)flags, (void)options;
    *io = file_io_create(fileno(staged_stream(format->opaque)), false);
    return 0;
}

static int close_again(AVFormatContext *format, AVIOContext *io)
{
    (void)format;
    file_io_destroy(io);
    return 0;
}

static int add_video(AVFormatContext *format, const struct muxer_plan *plan)
{
    AVStream *stream = avformat_new_stream(format, NULL);
    stream->time_base = av_inv_q(plan->rate);
    stream->avg_frame_rate = stream->r_frame_rate = plan->rate;
    stream->sample_aspect_ratio = plan->video->sample_aspect_ratio;
    int code = avcodec_parameters_copy(stream->codecpar, plan->video);
    if (code < 0 || !plan->container->quicktime)
        return code;

    if (plan->video->codec_id == AV_CODEC_ID_HEVC)
        stream->codecpar->codec_tag = MKTAG('h', 'v', 'c', '1'); // the one that Apple plays
    // The default of milliseconds would round the clip's length.
    int timescale = plan->rate.num;
    while (timescale < LEAST_TIMESCALE)
        timescale *= 2;
    av_opt_set_int(format->priv_data, "movie_timescale", timescale, 0);
    // Moving the index means writing the file twice, and ProRes is too large to play as it loads.
    bool faststart = plan->faststart && plan->video->codec_id != AV_CODEC_ID_PRORES;
    return av_opt_set(format->priv_data, "movflags",
                      faststart ? "+write_colr+faststart" : "+write_colr", 0);
}

static int add_sound(struct muxer *muxer, const struct container *container)
{
    const AVCodecContext *encoder = sound_encoder(muxer->sound);
    AVStream *stream = avformat_new_stream(muxer->format, NULL);
    stream->time_base = encoder->time_base;
    // Older Matroska muxers would make room for the encoder's lead-in by delaying the picture.
    if (LIBAVFORMAT_VERSION_MAJOR < 60 && !container->quicktime)
        muxer->sound_shift = encoder->initial_padding;
    return avcodec_parameters_from_context(stream->codecpar, encoder);
}

static int start(struct muxer *muxer, const struct muxer_plan *plan)
{
    int code = avformat_alloc_output_context2(&muxer->format, NULL, plan->container->muxer, NULL);
    if (code < 0)
        return code;
    AVFormatContext *format = muxer->format;
    format->pb = file_io_create(fileno(staged_stream(muxer->file)), true);
    format->opaque = muxer->file;
    format->io_open = open_again;
    format->io_close2 = close_again;
    format->flags |= AVFMT_FLAG_CUSTOM_IO | AVFMT_FLAG_BITEXACT;
    code = add_video(format, plan);
    if (code >= 0 && muxer->sound)
        code = add_sound(muxer, plan->container);
    return code < 0 ? code : avformat_write_header(format, NULL);
}

struct muxer *muxer_create(const struct muxer_plan *plan, struct staged *file, struct error *error)
{
    struct muxer *muxer = g_new(struct muxer, 1);
    *muxer = (struct muxer){.file = file, .rate = plan->rate, .sound_packet = av_packet_alloc()};
    if (plan->track)
        muxer->sound = sound_create(plan->container->sound_encoder, plan->track, plan->rate,
                                    plan->frame_count, error);
    if ((muxer->sound || !plan->track) && check(muxer, start(muxer, plan), error))
        return muxer;
    muxer_destroy(muxer);
    return NULL;
}

void muxer_destroy(struct muxer *muxer)
{
    if (!muxer)
        return;
    AVIOContext *io = muxer->format ? muxer->format->pb : NULL;
    avformat_free_context(muxer->format);
    file_io_destroy(io);
    sound_destroy(muxer->sound);
    av_packet_free(&muxer->sound_packet);
    g_free(muxer);
}

static bool write_to(struct muxer *muxer, int stream, AVPacket *packet, AVRational time_base,
                     struct error *error)
{
    packet->stream_index = stream;
    av_packet_rescale_ts(packet, time_base, muxer->format->streams[stream]->time_base);
    return check(muxer, av_interleaved_write_frame(muxer->format, packet), error);
}

bool muxer_write_packet(struct muxer *muxer, AVPacket *packet, int64_t duration,
                        struct error *error)
{
    packet->duration = duration;
    // A GIF's last frame would otherwise be shown as long as the one before it.
    if (muxer->format->streams[VIDEO]->codecpar->codec_id == AV_CODEC_ID_GIF)
        av_opt_set_int(muxer->format->priv_data, "final_delay", duration, 0);
    return write_to(muxer, VIDEO, packet, av_inv_q(muxer->rate), error);
}

static bool drain_sound(struct muxer *muxer, struct error *error)
{
    AVPacket *packet = muxer->sound_packet;
    while (sound_take(muxer->sound, packet, error)) {
        if (!packet->size && !packet->side_data_elems)
            return true;
        packet->pts += muxer->sound_shift;
        packet->dts += muxer->sound_shift;
        if (!write_to(muxer, SOUND, packet, sound_encoder(muxer->sound)->time_base, error))
            return false;
    }
    return false;
}

bool muxer_write_sound(struct muxer *muxer, int64_t number, struct error *error)
{
    if (!muxer->sound)
        return true;
    sound_add_frame(muxer->sound, number);
    return drain_sound(muxer, error);
}

bool muxer_finish(struct muxer *muxer, struct error *error)
{
    if (muxer->sound) {
        sound_end(muxer->sound);
        if (!drain_sound(muxer, error))
            return false;
    }
    return check(muxer, av_write_trailer(muxer->format), error);
}
