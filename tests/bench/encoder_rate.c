// The rate of a video encoder alone: with Motes's settings, fed frames that are already in memory,
// and writing the file only after the clock has stopped. Prints JSON.
//
//   motes render PRESET -o ready.mkv --codec h264 --crf 0 --encoder-option preset=ultrafast
//   encoder_rate ready.mkv x.mp4 [--threads N] [render's encoding flags]
//
// The first command keeps the renderer's own YUV without loss.
#include "cli/base/threads.h"
#include "cli/command/command.h"
#include "cli/media/media.h"
#include "cli/output/encoding.h"
#include "cli/output/muxer.h"

#include <glib.h>
#include <time.h>

struct options {
    int64_t threads;
    struct encoder_options encoder;
};

static void free_frame(void *frame)
{
    av_frame_free((AVFrame **)&frame);
}

static bool load_frames(const char *path, struct clip *clip, GPtrArray *frames, struct error *error)
{
    struct media *media = media_open(path, MEDIA_VIDEO, clip->threads, error);
    if (!media)
        return false;
    AVRational rate = media->stream->avg_frame_rate;
    clip->fps = (struct rational){rate.num, rate.den};
    AVFrame *frame = av_frame_alloc();
    enum media_result result;
    while ((result = media_read(media, frame, error)) == MEDIA_FRAME) {
        clip->width = frame->width;
        clip->height = frame->height;
        frame->pts = frames->len;
        frame->pict_type = AV_PICTURE_TYPE_NONE;
        g_ptr_array_add(frames, av_frame_clone(frame));
    }
    av_frame_free(&frame);
    media_close(media);
    return result == MEDIA_END &&
           (frames->len || error_set(error, STATUS_BAD_INPUT, "%s has no frames", path));
}

static void free_packet(void *packet)
{
    av_packet_free((AVPacket **)&packet);
}

static bool encode(AVCodecContext *encoder, const GPtrArray *frames, GPtrArray *packets,
                   struct error *error)
{
    AVPacket *packet = av_packet_alloc();
    int code = AVERROR(EAGAIN);
    for (unsigned i = 0; i <= frames->len && code == AVERROR(EAGAIN); i++) {
        code = avcodec_send_frame(encoder, i < frames->len ? frames->pdata[i] : NULL);
        while (code >= 0 && (code = avcodec_receive_packet(encoder, packet)) >= 0)
            g_ptr_array_add(packets, av_packet_clone(packet));
    }
    av_packet_free(&packet);
    return code == AVERROR_EOF ||
           error_set(error, STATUS_OUTPUT, "the encoder failed: %s", av_err2str(code));
}

static bool save(const char *path, const AVCodecContext *encoder, const GPtrArray *packets,
                 struct error *error)
{
    AVCodecParameters *video = avcodec_parameters_alloc();
    avcodec_parameters_from_context(video, encoder);
    struct muxer_plan plan = {container_for(path), video, .rate = encoder->framerate};
    struct staged *file = staged_create(path, error);
    struct muxer *muxer = file ? muxer_create(&plan, file, error) : NULL;
    bool good = muxer != NULL;
    for (unsigned i = 0; good && i < packets->len; i++)
        good = muxer_write_packet(muxer, packets->pdata[i], 1, error);
    good = good && muxer_finish(muxer, error) && staged_commit(file, false, error);
    muxer_destroy(muxer);
    staged_destroy(file);
    avcodec_parameters_free(&video);
    return good;
}

static bool measure(const struct encoding *encoding, const struct clip *clip,
                    const GPtrArray *frames, const char *path, struct error *error)
{
    if (((const AVFrame *)frames->pdata[0])->format != encoding->format)
        return error_set(error, STATUS_BAD_INPUT, "the frames are not in the encoder's format");
    g_autoptr(GPtrArray) packets = g_ptr_array_new_with_free_func(free_packet);
    int64_t start = g_get_monotonic_time(), bytes = 0;
    clock_t cpu_start = clock();
    AVCodecContext *encoder = encoding_start(encoding, clip, error);
    bool good = encoder && encode(encoder, frames, packets, error);
    double seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    double cpu_seconds = (double)(clock() - cpu_start) / CLOCKS_PER_SEC;

    for (unsigned i = 0; i < packets->len; i++)
        bytes += ((const AVPacket *)packets->pdata[i])->size;
    good = good && save(path, encoder, packets, error);
    encoding_stop(&encoder);
    if (good)
        printf("{\"encoder\": \"%s\", \"threads\": %d, \"frames\": %u, \"bytes\": %" PRId64
               ", \"seconds\": %.4f, \"cpu_seconds\": %.4f, \"fps\": %.2f}\n",
               encoding->encoder->name, clip->threads, frames->len, bytes, seconds, cpu_seconds,
               frames->len / seconds);
    return good;
}

static bool run(const struct arguments *arguments, struct error *error)
{
    const struct options *options = arguments->options;
    const struct container *container = container_for(arguments->operands.items[1]);
    if (!container)
        return error_set(error, STATUS_BAD_INPUT, "the second name must be a video's");
    struct clip clip = {.encoder = options->encoder, .threads = threads_count(options->threads)};
    g_autoptr(GPtrArray) frames = g_ptr_array_new_with_free_func(free_frame);
    bool *taken = g_new0(bool, clip.encoder.settings.count + 1);
    struct encoding encoding = {0};
    bool measured =
        load_frames(arguments->operands.items[0], &clip, frames, error) &&
        encoding_choose(&encoding, container, &clip, &(struct uptake){.settings = taken}, error) &&
        measure(&encoding, &clip, frames, arguments->operands.items[1], error);
    av_dict_free(&encoding.options);
    g_free(taken);
    return measured;
}

static const struct flag flags[] = {
    {"threads", FLAG_INTEGER, offsetof(struct options, threads), .min = 1, .max = THREADS_MAX},
    {0},
};

static const struct command command = {
    .name = "encoder_rate",
    .usage = "READY OUTPUT",
    .groups =
        (const struct flag_group[]){{"Options", flags, 0},
                                    {"Encoding", encoder_flags, offsetof(struct options, encoder)},
                                    {0}},
    .options_size = sizeof(struct options),
    .min_operands = 2,
    .max_operands = 2,
};

int main(int count, char **words)
{
    av_log_set_level(AV_LOG_QUIET);
    struct arguments arguments;
    struct error error = {0};
    if (!arguments_parse(&arguments, &command, count - 1, (const char *const *)words + 1, &error) ||
        !run(&arguments, &error))
        fprintf(stderr, "encoder_rate: %s\n", error.message);
    arguments_free(&arguments);
    return (int)error.status;
}
