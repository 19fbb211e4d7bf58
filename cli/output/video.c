// MP4, QuickTime, WebM and Matroska, whole or as one shard's segment.
#include "cli/output/encoding.h"
#include "cli/output/muxer.h"
#include "cli/output/planes.h"
#include "cli/output/segment.h"
#include "cli/output/segment_series.h"

#include <errno.h>
#include <glib.h>

struct video {
    const struct container *container;
    struct encoding encoding;
    struct segment segment; // says which frames to expect, even where there are no shards
    AVCodecContext *encoder;
    AVFrame *planes;
    AVPacket *packet;
    struct staged *file;
    struct muxer *muxer;
    int64_t frames_sent, packets_written;
};

static bool check_sound(const struct output *output, struct error *error)
{
    const struct video *video = output->state;
    const struct clip *clip = output->clip;
    if (!output_check_encoder(clip, video->container->sound_encoder, error))
        return false;
    struct audio *audio = audio_open(&clip->sound, 1, error);
    audio_close(audio);
    return audio != NULL;
}

static bool video_create(struct output *output, struct uptake *uptake, struct error *error)
{
    struct video *video = output->state;
    const struct clip *clip = output->clip;
    video->container = container_for(output->name);
    if (!encoding_choose(&video->encoding, video->container, clip, uptake, error) ||
        !output_check_encoder(clip, video->encoding.encoder->name, error) ||
        (clip->sound.path && !check_sound(output, error)))
        return false;

    output->traits = (struct output_traits){.forms = 1U << planes_source(video->encoding.format),
                                            .segmented = clip->shard.count > 0,
                                            .has_sound = true};
    output->file.prefix =
        output->traits.segmented ? segment_path(output->name, clip->shard) : g_strdup(output->name);
    video->segment = (struct segment){.shard = clip->shard.index,
                                      .shard_count = clip->shard.count,
                                      .total = frame_list_count(clip->frames),
                                      .fps = clip->fps,
                                      .first_number = frame_list_at(clip->frames, 0),
                                      .scene_frames = clip->frame_count,
                                      .alpha = planes_have_alpha(video->encoding.format)};
    shard_part(clip->shard, video->segment.total, &video->segment.first, &video->segment.count);
    return true;
}

static bool describe_segment(struct segment *segment, const struct clip *clip, struct error *error)
{
    g_strlcpy(segment->identity, clip->identity, sizeof segment->identity);
    segment_list_frames(segment, clip->frames);
    if (!clip->sound.path)
        return true;
    // Not made canonical: after a symbolic link, ".." is not what it seems.
    g_autofree char *here = g_get_current_dir();
    segment->sound = clip->sound;
    segment->sound.path = g_path_is_absolute(clip->sound.path)
                              ? g_strdup(clip->sound.path)
                              : g_build_filename(here, clip->sound.path, NULL);
    return segment_digest_sound(clip->sound.path, segment->sound_digest, error);
}

static bool is_as_due(const struct segment *found, const struct segment *due)
{
    g_autofree char *said = segment_describe_whole(found), *meant = segment_describe_whole(due);
    return g_str_equal(said, meant) && found->shard == due->shard &&
           found->shard_count == due->shard_count && found->first == due->first &&
           found->count == due->count;
}

bool output_segment_is_complete(const struct output *output)
{
    if (!output->traits.segmented)
        return false;
    struct segment found, due = ((const struct video *)output->state)->segment;
    struct error ignored;
    bool complete = segment_read(output->file.prefix, &found, &ignored) &&
                    describe_segment(&due, output->clip, &ignored) && is_as_due(&found, &due) &&
                    series_renew(output->name, output->file.prefix, output->clip->shard.count);
    segment_free(&found);
    segment_free(&due);
    return complete;
}

static bool start_muxer(struct output *output, struct error *error)
{
    struct video *video = output->state;
    const struct clip *clip = output->clip;
    bool whole = !output->traits.segmented;
    AVCodecParameters *parameters = avcodec_parameters_alloc();
    avcodec_parameters_from_context(parameters, video->encoder);
    struct muxer_plan plan = {.container = video->container,
                              .video = parameters,
                              .rate = encoding_rate(clip->fps),
                              .faststart = whole,
                              .track = whole && clip->sound.path ? &clip->sound : NULL,
                              .frame_count = clip->frame_count};
    video->muxer = muxer_create(&plan, video->file, error);
    avcodec_parameters_free(&parameters);
    return video->muxer != NULL;
}

static bool video_open(struct output *output, struct error *error)
{
    struct video *video = output->state;
    if (output->traits.segmented && !describe_segment(&video->segment, output->clip, error))
        return false;
    if (video->segment.count) {
        video->planes = av_frame_alloc();
        video->packet = av_packet_alloc();
        video->encoder = encoding_start(&video->encoding, output->clip, error);
        if (!video->encoder)
            return error_prefix(error, "%s: ", output->name);
    }
    video->file = staged_create_with_folder(output->file.prefix, error);
    return video->file && (!video->encoder || start_muxer(output, error));
}

static bool encoder_failed(const struct output *output, int code, struct error *error)
{
    const struct video *video = output->state;
    return encoding_fail(output, video->encoding.encoder->name, code, error);
}

// NULL planes flush the encoder.
static bool encode(struct output *output, const AVFrame *planes, struct error *error)
{
    struct video *video = output->state;
    AVPacket *packet = video->packet;
    errno = 0;
    int code = avcodec_send_frame(video->encoder, planes);
    while (code >= 0 && (code = avcodec_receive_packet(video->encoder, packet)) >= 0) {
        int64_t delay = video->packets_written++ - packet->pts;
        video->segment.reorder_delay = MAX(video->segment.reorder_delay, delay);
        // Two frames are never reordered, and x265 gives so few no valid decoding time.
        if (video->segment.count <= 2)
            packet->dts = packet->pts;
        if (!muxer_write_packet(video->muxer, packet, 1, error))
            return false;
    }
    return code == AVERROR(EAGAIN) || code == AVERROR_EOF ||
           encoder_failed(output, encoding_true_code(code), error);
}

static void keep_memory(void *opaque, uint8_t *memory) // NOLINT(readability-non-const-parameter)
{
    (void)opaque, (void)memory;
}

static int borrow_planes(AVFrame *planes, const struct frame *frame)
{
    struct yuv_layout layout = frame_yuv(frame->width, frame->height);
    uint8_t *memory = (uint8_t *)frame->forms[FRAME_YUV420];
    for (int i = 0; i < 3; i++) {
        planes->data[i] = memory + layout.offset[i];
        planes->linesize[i] = layout.stride[i];
    }
    planes->buf[0] =
        av_buffer_create(memory, layout.size, keep_memory, NULL, AV_BUFFER_FLAG_READONLY);
    return planes->buf[0] ? 0 : AVERROR(ENOMEM);
}

static int prepare_planes(const struct output *output, const struct frame *frame)
{
    struct video *video = output->state;
    const AVCodecContext *encoder = video->encoder;
    AVFrame *planes = video->planes;
    planes->format = encoder->pix_fmt;
    planes->width = frame->width;
    planes->height = frame->height;
    planes->pts = video->frames_sent++;
    planes->sample_aspect_ratio = encoder->sample_aspect_ratio;
    planes->colorspace = encoder->colorspace;
    planes->color_range = encoder->color_range;
    planes->color_primaries = encoder->color_primaries;
    planes->color_trc = encoder->color_trc;
    planes->chroma_location = encoder->chroma_sample_location;
    if (video->encoding.tuning->copies_frames && planes_source(planes->format) == FRAME_YUV420)
        return borrow_planes(planes, frame);
    int code = av_frame_get_buffer(planes, 0);
    if (code >= 0)
        planes_fill(planes, frame, output->clip);
    return code;
}

static bool video_write(struct output *output, const struct frame *frame, struct error *error)
{
    struct video *video = output->state;
    int code = prepare_planes(output, frame);
    bool sent =
        code >= 0 ? encode(output, video->planes, error) : encoder_failed(output, code, error);
    av_frame_unref(video->planes);
    return sent && muxer_write_sound(video->muxer, frame->number, error);
}

static bool video_finish(struct output *output, struct error *error)
{
    struct video *video = output->state;
    if (video->encoder && !(encode(output, NULL, error) && muxer_finish(video->muxer, error)))
        return false;
    encoding_stop(&video->encoder);
    if (video->packets_written != video->segment.count)
        return error_set(error, STATUS_OUTPUT,
                         "%s: the encoder %s gave %" PRId64 " frames for %" PRId64, output->name,
                         video->encoding.encoder->name, video->packets_written,
                         video->segment.count);
    return (!output->traits.segmented || segment_append(&video->segment, video->file, error)) &&
           staged_commit(video->file, true, error);
}

static void video_destroy(struct output *output)
{
    struct video *video = output->state;
    muxer_destroy(video->muxer);
    staged_destroy(video->file);
    encoding_stop(&video->encoder);
    av_frame_free(&video->planes);
    av_packet_free(&video->packet);
    av_dict_free(&video->encoding.options);
    segment_free(&video->segment);
}

const struct output_kind video_output = {.state_size = sizeof(struct video),
                                         .create = video_create,
                                         .open = video_open,
                                         .write = video_write,
                                         .finish = video_finish,
                                         .destroy = video_destroy};
