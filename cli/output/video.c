// MP4, QuickTime, WebM and Matroska, whole or as one shard's segment.
#include "cli/output/crew.h"
#include "cli/output/muxer.h"
#include "cli/output/planes.h"
#include "cli/output/relay.h"
#include "cli/output/segment.h"
#include "cli/output/segment_series.h"
#include "cli/output/stream_encoder.h"

#include <glib.h>

struct video {
    const struct container *container;
    struct encoding encoding;
    struct segment segment;        // says which frames to expect, even where there are no shards
    struct stream_encoder *stream; // or else
    struct crew *crew;
    struct relay *relay;
    AVPacket *packet, *latest; // the second is the crew's last, for a frame that repeats it
    struct staged *file;
    struct muxer *muxer;
    int64_t packets_written;
};

// A frame that one of a crew has encoded.
struct parcel {
    int64_t number;
    AVPacket *packet; // NULL if it repeats the one before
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
                                            .concurrent = crew_can_encode(&video->encoding),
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
    if (video->crew)
        avcodec_parameters_from_context(parameters, crew_leader(video->crew));
    else
        stream_encoder_describe(video->stream, parameters);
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

static bool start_encoder(struct output *output, struct error *error)
{
    struct video *video = output->state;
    if (!video->segment.count || video->crew || video->stream)
        return true;
    if (output->traits.concurrent)
        video->crew = crew_create(&video->encoding, output->clip, video->segment.count, error);
    else
        video->stream = stream_encoder_create(&video->encoding, output->clip, error);
    return video->crew || video->stream;
}

static void stop_encoder(struct video *video)
{
    g_clear_pointer(&video->crew, crew_destroy);
    g_clear_pointer(&video->stream, stream_encoder_destroy);
}

static void video_warm_up(struct output *output)
{
    struct error met_again;
    start_encoder(output, &met_again);
}

static bool check(const struct output *output, int code, struct error *error)
{
    const struct video *video = output->state;
    return code >= 0 || encoding_fail(output, video->encoding.encoder->name, code, error);
}

static bool write_packet(struct video *video, struct error *error)
{
    AVPacket *packet = video->packet;
    int64_t delay = video->packets_written++ - packet->pts;
    video->segment.reorder_delay = MAX(video->segment.reorder_delay, delay);
    // Two frames are never reordered, and x265 gives so few no valid decoding time.
    if (video->segment.count <= 2)
        packet->dts = packet->pts;
    return muxer_write_packet(video->muxer, packet, 1, error);
}

static bool deliver_parcel(void *user, void *data, struct error *error)
{
    const struct output *output = user;
    struct video *video = output->state;
    struct parcel *parcel = data;
    if (parcel->packet)
        FFSWAP(AVPacket *, parcel->packet, video->latest);
    if (!check(output, av_packet_ref(video->packet, video->latest), error))
        return false;
    video->packet->pts = video->packet->dts = video->packets_written;
    return write_packet(video, error) && muxer_write_sound(video->muxer, parcel->number, error);
}

static void parcel_destroy(void *data)
{
    struct parcel *parcel = data;
    av_packet_free(&parcel->packet);
    g_free(parcel);
}

static bool video_open(struct output *output, struct error *error)
{
    struct video *video = output->state;
    if (output->traits.segmented && !describe_segment(&video->segment, output->clip, error))
        return false;
    if (!start_encoder(output, error))
        return error_prefix(error, "%s: ", output->name);
    video->packet = av_packet_alloc();
    video->relay = relay_create((struct relay_methods){deliver_parcel, parcel_destroy}, output);
    video->file = staged_create_with_folder(output->file.prefix, error);
    return video->file && (!video->segment.count || start_muxer(output, error));
}

// NULL flushes the encoder.
static bool encode(struct output *output, const struct frame *frame, struct error *error)
{
    struct video *video = output->state;
    int code = stream_encoder_send(video->stream, frame);
    while (code >= 0 && (code = stream_encoder_receive(video->stream, video->packet)) >= 0)
        if (!write_packet(video, error))
            return false;
    return code == AVERROR(EAGAIN) || check(output, code, error);
}

static bool video_write(struct output *output, const struct frame *frame, struct error *error)
{
    const struct video *video = output->state;
    return encode(output, frame, error) && muxer_write_sound(video->muxer, frame->number, error);
}

static bool video_write_placed(struct output *output, const struct frame *frame,
                               struct arrival arrival, struct error *error)
{
    const struct video *video = output->state;
    struct parcel *parcel = g_new(struct parcel, 1);
    *parcel = (struct parcel){frame->number, arrival.repeats ? NULL : av_packet_alloc()};
    if (arrival.repeats || check(output, crew_encode(video->crew, frame, parcel->packet), error))
        return relay_pass(video->relay, arrival.place, parcel, error);
    parcel_destroy(parcel);
    return false;
}

static bool video_finish(struct output *output, struct error *error)
{
    struct video *video = output->state;
    if ((video->stream && !encode(output, NULL, error)) ||
        (video->muxer && !muxer_finish(video->muxer, error)))
        return false;
    stop_encoder(video);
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
    stop_encoder(video);
    relay_destroy(video->relay);
    av_packet_free(&video->latest);
    av_packet_free(&video->packet);
    av_dict_free(&video->encoding.options);
    segment_free(&video->segment);
}

const struct output_kind video_output = {.state_size = sizeof(struct video),
                                         .create = video_create,
                                         .warm_up = video_warm_up,
                                         .open = video_open,
                                         .write = video_write,
                                         .write_placed = video_write_placed,
                                         .finish = video_finish,
                                         .destroy = video_destroy};
