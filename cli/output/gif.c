// A looping GIF. Its palette needs every frame, so they are counted and spooled as they come, and
// encoded at the end.
#include "cli/base/interrupt.h"
#include "cli/base/parallel.h"
#include "cli/base/warning.h"
#include "cli/output/dither.h"
#include "cli/output/encoding.h"
#include "cli/output/muxer.h"
#include "cli/output/spool.h"

#include <glib.h>
#include <libavutil/opt.h>

// A GIF counts in hundredths of a second, and browsers play a delay of one as ten.
enum { TICKS_A_SECOND = 100, MAX_FPS = 50, MAX_DELAY = 65535, BAND_ROWS = 16 };

// A pixel is either shown or clear.
enum { LEAST_ALPHA = 128, CLEAR_ENTRY = PALETTE_SIZE };

static const struct container gif_container = {".gif", "gif", .codecs = {AV_CODEC_ID_GIF}};

struct gif {
    struct staged *file;
    struct spool *spool;
    struct census *census;
    uint8_t *pixels; // one frame, as RGB
    uint8_t *shown;  // after it, for each pixel, whether it is shown; NULL if all always are
    int64_t frame_count;
    uint64_t alpha_shown, alpha_dropped;

    struct dither *dither;
    AVCodecContext *encoder;
    AVFrame *entries;
    AVPacket *packet;
    struct muxer *muxer;
};

static bool gif_create(struct output *output, struct uptake *uptake, struct error *error)
{
    const struct clip *clip = output->clip;
    uptake->bit_depth |= clip->encoder.bit_depth == 8;
    output_name_file(output);
    output->traits = (struct output_traits){.forms = 1U << FRAME_RGBA8};
    double fps = (double)clip->fps.numerator / (double)clip->fps.denominator;
    if (fps > MAX_FPS || fps * MAX_DELAY < TICKS_A_SECOND)
        return error_set(error, STATUS_BAD_INPUT,
                         "a GIF can't play at %g frames a second; use --set fps=%d, or 25", fps,
                         MAX_FPS);
    uptake->matte = true;
    return output_check_encoder(clip, "gif", error) && output_refuse_shards(output, error);
}

static bool check(const struct output *output, int code, struct error *error)
{
    return code >= 0 || encoding_fail(output, "gif", code, error);
}

static bool gif_open(struct output *output, struct error *error)
{
    struct gif *gif = output->state;
    const struct clip *clip = output->clip;
    bool clear = clip->transparent && !clip->encoder.matte.present;
    size_t count = (size_t)clip->width * clip->height, size = count * (clear ? 4 : 3);
    gif->census = census_create();
    gif->pixels = g_try_malloc(size);
    if (!gif->pixels)
        return check(output, AVERROR(ENOMEM), error);
    gif->shown = clear ? gif->pixels + 3 * count : NULL;
    gif->file = staged_create_with_folder(output->name, error);
    gif->spool = gif->file ? spool_create(output->name, size, error) : NULL;
    return gif->spool != NULL;
}

static void take_over_matte(struct gif *gif, const uint8_t *from, size_t count,
                            const uint8_t *matte)
{
    for (uint8_t *to = gif->pixels; to < gif->pixels + 3 * count; from += 4)
        for (int c = 0; c < 3; c++)
            *to++ = (uint8_t)((from[c] * from[3] + matte[c] * (255U - from[3]) + 127) / 255);
    census_add(gif->census, gif->pixels, count);
}

static void take_shown(struct gif *gif, const uint8_t *from, size_t count)
{
    for (size_t i = 0; i < count; i++, from += 4) {
        gif->shown[i] = from[3] >= LEAST_ALPHA;
        for (int c = 0; c < 3; c++)
            gif->pixels[3 * i + c] = gif->shown[i] ? from[c] : 0;
        *(gif->shown[i] ? &gif->alpha_shown : &gif->alpha_dropped) += from[3];
        if (gif->shown[i])
            census_add(gif->census, from, 1);
    }
}

static bool gif_write(struct output *output, const struct frame *frame, struct error *error)
{
    struct gif *gif = output->state;
    size_t count = (size_t)frame->width * frame->height;
    if (gif->shown)
        take_shown(gif, frame->forms[FRAME_RGBA8], count);
    else
        take_over_matte(gif, frame->forms[FRAME_RGBA8], count, output->clip->encoder.matte.color);
    gif->frame_count++;
    return spool_put(gif->spool, gif->pixels, error);
}

static int start_encoder(struct gif *gif, const struct clip *clip)
{
    AVCodecContext *encoder = avcodec_alloc_context3(avcodec_find_encoder(AV_CODEC_ID_GIF));
    gif->encoder = encoder;
    encoder->width = clip->width;
    encoder->height = clip->height;
    encoder->pix_fmt = AV_PIX_FMT_PAL8;
    encoder->time_base = (AVRational){1, TICKS_A_SECOND};
    // It crops and patches frames in ways that are wrong once a pixel can turn clear.
    if (gif->shown)
        av_opt_set(encoder->priv_data, "gifflags", "0", 0);
    gif->entries = av_frame_alloc();
    gif->packet = av_packet_alloc();
    return avcodec_open2(encoder, NULL, NULL);
}

static bool start_muxer(struct gif *gif, struct error *error)
{
    AVCodecParameters *parameters = avcodec_parameters_alloc();
    avcodec_parameters_from_context(parameters, gif->encoder);
    struct muxer_plan plan = {
        .container = &gif_container, .video = parameters, .rate = {TICKS_A_SECOND, 1}};
    gif->muxer = muxer_create(&plan, gif->file, error);
    avcodec_parameters_free(&parameters);
    return gif->muxer != NULL;
}

static void dither_band(void *context, size_t begin, size_t end)
{
    const struct gif *gif = context;
    const AVFrame *entries = gif->entries;
    for (size_t y = begin; y < end; y++) {
        uint8_t *row = entries->data[0] + y * entries->linesize[0];
        dither_row(gif->dither, gif->pixels + y * entries->width * 3, entries->width, (int)y, row);
        for (int x = 0; gif->shown && x < entries->width; x++)
            row[x] = gif->shown[y * entries->width + x] ? row[x] : CLEAR_ENTRY;
    }
}

// Delays differ by a tick from frame to frame, so that the clip keeps its length.
static int64_t ticks_at(const struct clip *clip, int64_t index)
{
    return av_rescale(index * TICKS_A_SECOND, clip->fps.denominator, clip->fps.numerator);
}

// The encoder leaves a frame without clear pixels in place, to show through those of the next.
static int wipe_afterwards(AVPacket *packet)
{
    enum { FILE_HEADER = 13 + 3 * AVPALETTE_COUNT, CONTROL_SIZE = 8, WIPE = 2 << 2, HAS_CLEAR = 1 };
    int start = packet->data[0] == 'G' ? FILE_HEADER : 0;
    if (packet->size < start + CONTROL_SIZE || memcmp(packet->data + start, "\x21\xf9", 2) != 0)
        return AVERROR_INVALIDDATA;
    int code = av_packet_make_writable(packet);
    if (code < 0)
        return code;
    // Some decoders wipe to a colour unless the frame names a clear entry. Where the encoder has
    // named one, it may be in a palette of the frame's own.
    uint8_t *flags = packet->data + start + 3, *clear_entry = packet->data + start + 6;
    *clear_entry = *flags & HAS_CLEAR ? *clear_entry : CLEAR_ENTRY;
    *flags = WIPE | HAS_CLEAR;
    return 0;
}

static int encode_frame(struct gif *gif, const struct clip *clip, const struct palette *palette,
                        int64_t index)
{
    AVFrame *entries = gif->entries;
    av_frame_unref(entries); // the encoder holds the last one, to find what changed
    entries->format = AV_PIX_FMT_PAL8;
    entries->width = clip->width;
    entries->height = clip->height;
    entries->pts = ticks_at(clip, index);
    int code = av_frame_get_buffer(entries, 0);
    if (code < 0)
        return code;
    uint32_t *colors = (uint32_t *)entries->data[1];
    for (int i = 0; i < AVPALETTE_COUNT; i++)
        colors[i] = i < PALETTE_SIZE ? 0xff000000 | palette->colors[i] : 0;
    parallel_for(clip->threads, clip->height, BAND_ROWS, dither_band, gif);
    code = avcodec_send_frame(gif->encoder, entries);
    if (code >= 0)
        code = avcodec_receive_packet(gif->encoder, gif->packet);
    return code >= 0 && gif->shown ? wipe_afterwards(gif->packet) : code;
}

static bool gif_finish(struct output *output, struct error *error)
{
    struct gif *gif = output->state;
    const struct clip *clip = output->clip;
    if (gif->alpha_dropped > gif->alpha_shown)
        warn("%s: most of the picture is under half opaque, which a GIF leaves clear; write .webp "
             "or .apng, or lay it on a colour with --matte COLOR",
             output->name);
    struct palette palette = palette_choose(gif->census);
    gif->dither = dither_create(&palette);
    if (!spool_rewind(gif->spool, error) || !check(output, start_encoder(gif, clip), error) ||
        !start_muxer(gif, error))
        return false;
    for (int64_t i = 0; i < gif->frame_count; i++) {
        if (!interrupt_check(error) || !spool_get(gif->spool, gif->pixels, error) ||
            !check(output, encode_frame(gif, clip, &palette, i), error) ||
            !muxer_write_packet(gif->muxer, gif->packet, ticks_at(clip, i + 1) - ticks_at(clip, i),
                                error))
            return false;
    }
    return muxer_finish(gif->muxer, error) && staged_commit(gif->file, true, error);
}

static void gif_destroy(struct output *output)
{
    struct gif *gif = output->state;
    muxer_destroy(gif->muxer);
    av_packet_free(&gif->packet);
    av_frame_free(&gif->entries);
    avcodec_free_context(&gif->encoder);
    dither_destroy(gif->dither);
    census_destroy(gif->census);
    spool_destroy(gif->spool);
    staged_destroy(gif->file);
    g_free(gif->pixels);
}

const struct output_kind gif_output = {.state_size = sizeof(struct gif),
                                       .create = gif_create,
                                       .open = gif_open,
                                       .write = gif_write,
                                       .finish = gif_finish,
                                       .destroy = gif_destroy};
