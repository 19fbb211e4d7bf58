// Starts and stops a video encoder, and passes on its own reason when it won't start.
#include "cli/output/encoding.h"

#include "cli/base/warning.h"
#include "cli/media/ffmpeg_log.h"

#include <errno.h>
#include <glib.h>
#include <libavutil/opt.h>
#include <libavutil/pixdesc.h>

#define OUT_OF_MEMORY "out of memory; try fewer --threads, or a smaller resolution"

// What FFmpeg logs on the thread that is opening an encoder.
struct complaints {
    char text[512];
    bool refused_option; // which FFmpeg would let pass with a warning
};

static void hear(void *user, const void *source, int level, const char *line)
{
    (void)source;
    struct complaints *complaints = user;
    bool refusal = g_str_has_prefix(line, "Error parsing option") ||
                   g_str_has_prefix(line, "Unknown option") ||
                   g_str_has_prefix(line, "Invalid value for");
    if ((refusal || level <= AV_LOG_ERROR) && !complaints->text[0])
        g_strlcpy(complaints->text, line, sizeof complaints->text);
    complaints->refused_option |= refusal;
}

// Before any thread starts, since the environment has no lock. SVT-AV1 has no other way to be
// kept to errors.
static __attribute__((constructor)) void quieten_svt(void)
{
    setenv("SVT_LOG", "1", false);
}

static void describe_pictures(AVCodecContext *context, enum AVPixelFormat format,
                              const struct clip *clip)
{
    context->width = clip->width;
    context->height = clip->height;
    context->pix_fmt = format;
    context->sample_aspect_ratio = (AVRational){1, 1};
    context->field_order = AV_FIELD_PROGRESSIVE;
    context->framerate = encoding_rate(clip->fps);
    context->time_base = av_inv_q(context->framerate);
    context->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;

    const AVPixFmtDescriptor *layout = av_pix_fmt_desc_get(format);
    bool rgb = layout->flags & AV_PIX_FMT_FLAG_RGB;
    context->colorspace = rgb ? AVCOL_SPC_RGB : AVCOL_SPC_BT709;
    context->color_range = rgb ? AVCOL_RANGE_JPEG : AVCOL_RANGE_MPEG;
    if (context->color_primaries == AVCOL_PRI_UNSPECIFIED)
        context->color_primaries = AVCOL_PRI_BT709;
    if (context->color_trc == AVCOL_TRC_UNSPECIFIED)
        context->color_trc = rgb ? AVCOL_TRC_IEC61966_2_1 : AVCOL_TRC_BT709;
    if (layout->log2_chroma_w)
        context->chroma_sample_location = AVCHROMA_LOC_LEFT;
}

static void share_out_threads(AVCodecContext *context, const struct clip *clip)
{
    context->thread_count = MIN(clip->threads, 64);
    // x264's threads wait on each other's frames, so it takes half as many again as there are CPUs.
    // Beyond one for every two rows of macroblocks, they only take memory.
    if (g_str_has_prefix(context->codec->name, "libx264"))
        context->thread_count = MIN(context->thread_count * 3 / 2, (clip->height + 31) / 32);
    // To x265 the count means frames in flight, which it chooses from the size of its pool.
    if (g_str_equal(context->codec->name, "libx265"))
        context->thread_count = 0;
    // Slices go in the header, so they must not follow the threads, or segments would differ.
    // A very small picture can't be sliced, and FFmpeg 5.1 would write it wrongly.
    if (context->codec_id == AV_CODEC_ID_FFV1) {
        bool sliced = MIN(clip->width, clip->height) >= 64;
        context->level = sliced ? 3 : 1;
        context->slices = !sliced ? 0 : clip->width * clip->height > 4096 * 4096 ? 256 : 16;
    }
}

int encoding_apply_options(AVCodecContext *context, const AVDictionary *options)
{
    const AVDictionaryEntry *option = NULL;
    int code = 0;
    while (code >= 0 && (option = av_dict_get(options, "", option, AV_DICT_IGNORE_SUFFIX)))
        code = av_opt_set(context, option->key, option->value, AV_OPT_SEARCH_CHILDREN);
    return code;
}

// Lossless H.264 takes this profile whatever its pixels. One who asks for 4:4:4 knows of it.
static void warn_of_profile(const AVCodecContext *context)
{
    static const uint8_t high_444[] = {0, 0, 1, 0x67, 244}; // the start of a sequence's parameters
    if (context->codec_id == AV_CODEC_ID_H264 && context->extradata &&
        av_pix_fmt_desc_get(context->pix_fmt)->log2_chroma_w &&
        memmem(context->extradata, context->extradata_size, high_444, sizeof high_444))
        warn(
            "lossless H.264, as from --crf 0, has the profile High 4:4:4 Predictive, which Apple's "
            "players and most hardware refuse; use --crf 1, or .mkv for lossless RGB");
}

int encoding_true_code(int code)
{
    bool failed = code < 0 && code != AVERROR(EAGAIN) && code != AVERROR_EOF;
    return failed && errno == ENOMEM ? AVERROR(ENOMEM) : code;
}

bool encoding_fail(const struct output *output, const char *encoder, int code, struct error *error)
{
    return error_set(error, STATUS_OUTPUT, "%s: the encoder %s failed: %s", output->name, encoder,
                     code == AVERROR(ENOMEM) ? OUT_OF_MEMORY : av_err2str(code));
}

AVCodecContext *encoding_start(const struct encoding *encoding, const struct clip *clip,
                               struct error *error)
{
    AVCodecContext *context = avcodec_alloc_context3(encoding->encoder);
    share_out_threads(context, clip);
    if (encoding->answers_at_once)
        context->thread_type = FF_THREAD_SLICE;
    struct complaints complaints = {0};
    ffmpeg_log_listen(&(struct log_listener){hear, &complaints});
    int code = encoding_apply_options(context, encoding->options);
    describe_pictures(context, encoding->format, clip);
    errno = 0;
    if (code >= 0)
        code = encoding_true_code(avcodec_open2(context, NULL, NULL));
    ffmpeg_log_listen(NULL);
    if (code >= 0 && !complaints.refused_option) {
        warn_of_profile(context);
        return context;
    }

    bool hardware = encoding->encoder->capabilities & (AV_CODEC_CAP_HARDWARE | AV_CODEC_CAP_HYBRID);
    g_autofree char *advice =
        hardware ? g_strdup_printf("; without such hardware and its driver, use --codec %s",
                                   avcodec_get_name(encoding->encoder->id))
                 : g_strdup("");
    const char *said = complaints.text[0] ? complaints.text : av_err2str(code);
    bool starved = code == AVERROR(ENOMEM);
    error_set(error, starved ? STATUS_OUTPUT : STATUS_BAD_INPUT,
              "the encoder %s would not start at %dx%d: %s%s", encoding->encoder->name, clip->width,
              clip->height, starved ? OUT_OF_MEMORY : said, advice);
    encoding_stop(&context);
    return NULL;
}

AVFrame *encoding_describe_planes(const AVCodecContext *encoder)
{
    AVFrame *planes = av_frame_alloc();
    planes->format = encoder->pix_fmt;
    planes->width = encoder->width;
    planes->height = encoder->height;
    planes->sample_aspect_ratio = encoder->sample_aspect_ratio;
    planes->colorspace = encoder->colorspace;
    planes->color_range = encoder->color_range;
    planes->color_primaries = encoder->color_primaries;
    planes->color_trc = encoder->color_trc;
    planes->chroma_location = encoder->chroma_sample_location;
    return planes;
}

int encoding_ready_planes(const AVCodecContext *encoder, enum AVPixelFormat format,
                          AVFrame **planes)
{
    if (*planes && av_frame_is_writable(*planes))
        return 0;
    av_frame_free(planes);
    *planes = encoding_describe_planes(encoder);
    (*planes)->format = format;
    return av_frame_get_buffer(*planes, 0);
}

// SVT-AV1 waits for ever if it is closed before it has had a frame and the end of its stream.
static void satisfy_svt(AVCodecContext *encoder)
{
    AVFrame *blank = av_frame_alloc();
    blank->format = encoder->pix_fmt;
    blank->width = encoder->width;
    blank->height = encoder->height;
    blank->pts = INT32_MAX;
    if (av_frame_get_buffer(blank, 0) >= 0) {
        memset(blank->buf[0]->data, 0, blank->buf[0]->size);
        avcodec_send_frame(encoder, blank);
    }
    av_frame_free(&blank);
    avcodec_send_frame(encoder, NULL);
    AVPacket *packet = av_packet_alloc();
    while (avcodec_receive_packet(encoder, packet) >= 0)
        continue;
    av_packet_free(&packet);
}

void encoding_stop(AVCodecContext **encoder)
{
    if (*encoder && avcodec_is_open(*encoder) && g_str_equal((*encoder)->codec->name, "libsvtav1"))
        satisfy_svt(*encoder);
    avcodec_free_context(encoder);
}
