#include "cli/output/splice.h"

#include "cli/base/interrupt.h"
#include "cli/base/warning.h"
#include "cli/output/encoding.h"
#include "cli/output/file_io.h"
#include "cli/output/muxer.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <unistd.h>

struct splice {
    struct muxer_plan plan;
    struct staged *file;
    struct muxer *muxer;
    AVCodecParameters *video; // the first segment's
    AVPacket *packet;
    struct frame_list *frames; // the present segment's, if it lists them
    // Each encoder chose its own, and one with few frames chose none. The joined stream needs one
    // that is enough for all.
    int64_t reorder_delay;
};

static bool fail_damaged(const char *path, struct error *error)
{
    return error_set(error, STATUS_BAD_INPUT, "%s is damaged; render its shard again", path);
}

static bool same_headers(const AVCodecParameters *a, const AVCodecParameters *b)
{
    return a->codec_id == b->codec_id && a->width == b->width && a->height == b->height &&
           a->extradata_size == b->extradata_size &&
           (!a->extradata_size || memcmp(a->extradata, b->extradata, a->extradata_size) == 0);
}

static bool start_output(struct splice *splice, const AVCodecParameters *video, bool alpha,
                         struct error *error)
{
    avcodec_parameters_copy(splice->video, video);
    // VP9's alpha is a second stream, which reading the first doesn't reveal.
    if (alpha && video->codec_id == AV_CODEC_ID_VP9)
        splice->video->format = AV_PIX_FMT_YUVA420P;
    splice->plan.video = splice->video;
    splice->muxer = muxer_create(&splice->plan, splice->file, error);
    return splice->muxer != NULL;
}

static bool copy_packets(struct splice *splice, AVFormatContext *input,
                         const struct segment *segment, const char *path, struct error *error)
{
    AVPacket *packet = splice->packet;
    int64_t origin = 0;
    for (int64_t i = 0; i < segment->count; i++) {
        av_packet_unref(packet);
        if (av_read_frame(input, packet) < 0 || packet->flags & AV_PKT_FLAG_CORRUPT ||
            packet->pts == AV_NOPTS_VALUE)
            return fail_damaged(path, error);
        origin = i ? origin : packet->pts;
        int64_t place = av_rescale_q(packet->pts - origin, input->streams[0]->time_base,
                                     av_inv_q(splice->plan.rate));
        if (place < MAX(0, i - segment->reorder_delay) || place >= segment->count)
            return fail_damaged(path, error);
        packet->pts = segment->first + place;
        packet->dts = segment->first + i - splice->reorder_delay;
        packet->pos = -1;
        int64_t number = splice->frames ? frame_list_at(splice->frames, i)
                                        : segment->first_number + segment->first + i;
        if (!interrupt_check(error) || !muxer_write_packet(splice->muxer, packet, 1, error) ||
            !muxer_write_sound(splice->muxer, number, error))
            return false;
    }
    return true;
}

static bool copy_stream(struct splice *splice, AVFormatContext *input,
                        const struct segment *segment, const char *path, struct error *error)
{
    // Only the first needs what decoding a frame reveals.
    if (input->nb_streams != 1 || (!splice->muxer && avformat_find_stream_info(input, NULL) < 0))
        return fail_damaged(path, error);
    const AVCodecParameters *video = input->streams[0]->codecpar;
    if (!splice->muxer && !start_output(splice, video, segment->alpha, error))
        return false;
    if (!same_headers(video, splice->video))
        return error_set(error, STATUS_BAD_INPUT,
                         "%s is foreign: its encoder wrote other headers than the first "
                         "segment's; render every shard with one build of FFmpeg",
                         path);
    return copy_packets(splice, input, segment, path, error);
}

static bool read_frames(struct splice *splice, const struct segment *segment, const char *path,
                        struct error *error)
{
    g_clear_pointer(&splice->frames, frame_list_destroy);
    if (segment->frames) {
        splice->frames = frame_list_parse(segment->frames, segment->scene_frames, error);
        return (splice->frames && frame_list_count(splice->frames) == segment->count) ||
               fail_damaged(path, error);
    }
    // Motes 1.0 listed no frames, and held them to one range only in shards with sound.
    if (splice->plan.track && !segment->sound.path && segment->total < segment->scene_frames)
        warn("these segments don't list their frames, so the sound is that of frames %" PRId64
             "-%" PRId64 "; if --frames chose others, remove the segments and render them again",
             segment->first_number, segment->first_number + segment->total - 1);
    return true;
}

static bool copy_segment(struct splice *splice, const struct segment *segment, const char *path,
                         struct error *error)
{
    if (!read_frames(splice, segment, path, error))
        return false;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return error_set(error, STATUS_BAD_INPUT, "%s: %s", path, strerror(errno));
    AVIOContext *io = file_io_create(descriptor, false);
    AVFormatContext *input = avformat_alloc_context();
    input->pb = io;
    const AVInputFormat *format = av_find_input_format(splice->plan.container->muxer);
    bool copied = avformat_open_input(&input, "", format, NULL) >= 0
                      ? copy_stream(splice, input, segment, path, error)
                      : fail_damaged(path, error);
    avformat_close_input(&input);
    file_io_destroy(io);
    close(descriptor);
    return copied;
}

bool splice_segments(const struct segment_set *set, const char *track, struct error *error)
{
    const struct segment *first = &set->segments[0];
    struct soundtrack sound = first->sound;
    sound.path = track;
    struct splice splice = {.plan = {.container = container_for(set->output),
                                     .rate = encoding_rate(first->fps),
                                     .faststart = true,
                                     .track = track ? &sound : NULL,
                                     .frame_count = first->scene_frames},
                            .file = staged_create_with_folder(set->output, error),
                            .video = avcodec_parameters_alloc(),
                            .packet = av_packet_alloc()};
    for (int i = 0; i < set->count; i++)
        splice.reorder_delay = MAX(splice.reorder_delay, set->segments[i].reorder_delay);

    bool good = splice.file != NULL;
    for (int i = 0; good && i < set->count; i++) {
        g_autofree char *path = segment_set_path(set, i);
        good = !set->segments[i].count || copy_segment(&splice, &set->segments[i], path, error);
    }
    good = good && (splice.muxer || fail_damaged(set->output, error)) &&
           muxer_finish(splice.muxer, error) && staged_commit(splice.file, true, error);
    muxer_destroy(splice.muxer);
    staged_destroy(splice.file);
    avcodec_parameters_free(&splice.video);
    av_packet_free(&splice.packet);
    frame_list_destroy(splice.frames);
    return good;
}
