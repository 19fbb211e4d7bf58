// FFmpeg's encoder writes what has changed since the frame before. So a thread takes a run of
// frames, and first shows its own encoder the one that they follow.
#include "cli/output/gif_frames.h"

#include "cli/base/interrupt.h"
#include "cli/output/dither.h"
#include "cli/output/encoding.h"
#include "cli/output/muxer.h"
#include "cli/output/relay.h"
#include "gles/base/parallel.h"

#include <libavutil/opt.h>

enum { CLEAR_ENTRY = PALETTE_SIZE, LONGEST_RUN = 16, RUNS_A_THREAD = 2 };
enum { WAITING_PIXELS = 128 << 20, WORKING_PIXELS = 128 << 20 }; // of all threads together

static const struct container gif_container = {".gif", "gif", .codecs = {AV_CODEC_ID_GIF}};

struct pass {
    const struct gif_frames *frames;
    const struct clip *clip;
    int64_t run_length;
    struct dither *dither;
    struct muxer *muxer;
    struct relay *relay;
};

struct run {
    AVCodecContext *encoder;
    uint8_t *pixels;
    AVFrame *entries;
    AVPacket *packet; // the last
};

static bool check(const struct pass *pass, int code, struct error *error)
{
    return code >= 0 || encoding_fail(pass->frames->output, "gif", code, error);
}

// Delays differ by a tick from frame to frame, so that the clip keeps its length.
static int64_t ticks_at(const struct clip *clip, int64_t index)
{
    return av_rescale(index * GIF_TICKS_A_SECOND, clip->fps.denominator, clip->fps.numerator);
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

static int start_run(const struct pass *pass, struct run *run)
{
    AVCodecContext *encoder = avcodec_alloc_context3(avcodec_find_encoder(AV_CODEC_ID_GIF));
    encoder->width = pass->clip->width;
    encoder->height = pass->clip->height;
    encoder->pix_fmt = AV_PIX_FMT_PAL8;
    encoder->time_base = (AVRational){1, GIF_TICKS_A_SECOND};
    // It crops and patches frames in ways that are wrong once a pixel can turn clear.
    if (pass->frames->has_clear)
        av_opt_set(encoder->priv_data, "gifflags", "0", 0);
    *run = (struct run){encoder, g_try_malloc_n((size_t)encoder->width * encoder->height, 4),
                        av_frame_alloc(), av_packet_alloc()};
    return run->pixels ? avcodec_open2(encoder, NULL, NULL) : AVERROR(ENOMEM);
}

static int dither_frame(const struct pass *pass, const struct run *run)
{
    AVFrame *entries = run->entries;
    av_frame_unref(entries); // the encoder holds the last one, to find what changed
    entries->format = AV_PIX_FMT_PAL8;
    int width = entries->width = pass->clip->width;
    entries->height = pass->clip->height;
    int code = av_frame_get_buffer(entries, 0);
    if (code < 0)
        return code;
    uint32_t *colors = (uint32_t *)entries->data[1];
    for (int i = 0; i < AVPALETTE_COUNT; i++)
        colors[i] = i < PALETTE_SIZE ? 0xff000000 | pass->frames->palette.colors[i] : 0;
    const uint8_t *shown = run->pixels + (size_t)width * entries->height * 3;
    for (ptrdiff_t y = 0; y < entries->height; y++, shown += width) {
        uint8_t *row = entries->data[0] + y * entries->linesize[0];
        dither_row(pass->dither, run->pixels + y * width * 3, width, (int)y, row);
        for (int x = 0; pass->frames->has_clear && x < width; x++)
            row[x] = shown[x] ? row[x] : CLEAR_ENTRY;
    }
    return 0;
}

static bool encode_frame(const struct pass *pass, const struct run *run, int64_t index,
                         struct error *error)
{
    const struct gif_frames *frames = pass->frames;
    if ((!run->entries->data[0] || !spool_repeats(frames->spool, index)) &&
        !(spool_get(frames->spool, index, run->pixels, error) &&
          check(pass, dither_frame(pass, run), error)))
        return false;
    run->entries->pts = ticks_at(pass->clip, index);
    int code = avcodec_send_frame(run->encoder, run->entries);
    if (code >= 0)
        code = avcodec_receive_packet(run->encoder, run->packet);
    return check(pass, code >= 0 && frames->has_clear ? wipe_afterwards(run->packet) : code, error);
}

// The encoder's own packet has room for the largest frame that there could be.
static bool pass_on(const struct pass *pass, const AVPacket *packet, int64_t index,
                    struct error *error)
{
    AVPacket *copy = av_packet_alloc();
    int code = av_new_packet(copy, packet->size);
    if (code < 0) {
        av_packet_free(&copy);
        return check(pass, code, error);
    }
    memcpy(copy->data, packet->data, packet->size);
    copy->flags = packet->flags;
    copy->pts = copy->dts = ticks_at(pass->clip, index);
    copy->duration = ticks_at(pass->clip, index + 1) - copy->pts;
    return relay_pass(pass->relay, index, copy, error);
}

static bool encode_run(void *context, size_t number, struct error *error)
{
    const struct pass *pass = context;
    const struct gif_frames *frames = pass->frames;
    int64_t first = (int64_t)number * pass->run_length, lead = MAX(first - 1, 0);
    struct run run;
    bool good = check(pass, start_run(pass, &run), error);
    for (int64_t i = lead; good && i < MIN(first + pass->run_length, frames->count); i++) {
        // With clear pixels a frame is whole. An encoder's first has the file's header too.
        bool is_same = frames->has_clear && i > lead + 1 && spool_repeats(frames->spool, i);
        good = interrupt_check(error) && (is_same || encode_frame(pass, &run, i, error)) &&
               (i < first || pass_on(pass, run.packet, i, error));
    }
    av_packet_free(&run.packet);
    av_frame_free(&run.entries);
    g_free(run.pixels);
    avcodec_free_context(&run.encoder);
    return good;
}

static bool deliver_packet(void *muxer, void *packet, struct error *error)
{
    return muxer_write_packet(muxer, packet, ((AVPacket *)packet)->duration, error);
}

static void free_packet(void *packet)
{
    av_packet_free((AVPacket **)&packet);
}

static struct muxer *start_muxer(const struct clip *clip, struct staged *file, struct error *error)
{
    AVCodecParameters *parameters = avcodec_parameters_alloc();
    parameters->codec_type = AVMEDIA_TYPE_VIDEO;
    parameters->codec_id = AV_CODEC_ID_GIF;
    parameters->format = AV_PIX_FMT_PAL8;
    parameters->width = clip->width;
    parameters->height = clip->height;
    struct muxer_plan plan = {&gif_container, parameters, .rate = {GIF_TICKS_A_SECOND, 1}};
    struct muxer *muxer = muxer_create(&plan, file, error);
    avcodec_parameters_free(&parameters);
    return muxer;
}

bool gif_frames_write(const struct gif_frames *frames, struct staged *file, struct error *error)
{
    const struct clip *clip = frames->output->clip;
    int64_t pixels = (int64_t)clip->width * clip->height;
    int threads = (int)CLAMP(WORKING_PIXELS / pixels, 1, clip->threads);
    int64_t length =
        MIN(frames->count / threads / RUNS_A_THREAD, WAITING_PIXELS / pixels / threads);
    struct pass pass = {frames, clip, threads > 1 ? CLAMP(length, 1, LONGEST_RUN) : frames->count,
                        .muxer = start_muxer(clip, file, error)};
    if (!pass.muxer)
        return false;
    pass.dither = dither_create(&frames->palette);
    pass.relay = relay_create((struct relay_methods){deliver_packet, free_packet}, pass.muxer);
    bool written = parallel_try(threads, (frames->count + pass.run_length - 1) / pass.run_length,
                                encode_run, &pass, error) &&
                   muxer_finish(pass.muxer, error);
    relay_destroy(pass.relay);
    dither_destroy(pass.dither);
    muxer_destroy(pass.muxer);
    return written;
}
