// VP9's alpha is a second, grey video. FFmpeg would encode it after the colour, so here the two
// have an encoder each, and run side by side.
#include "cli/output/stream_encoder.h"

#include "cli/output/planes.h"
#include "gles/base/parallel.h"

#include <errno.h>
#include <glib.h>
#include <libavutil/intreadwrite.h>

enum { COLOR, ALPHA, NO_CHROMA = 0x80, ALPHA_BLOCK_ID = 1 };

struct strand {
    AVCodecContext *encoder;
    AVFrame *input; // or NULL, to flush it
    GQueue packets;
    int code;
};

struct stream_encoder {
    const struct clip *clip;
    enum AVPixelFormat format;
    bool borrows_frames;
    struct strand strands[2];
    int strand_count;
    AVBufferRef *grey; // a plane of chroma for the alpha
    AVFrame *planes;
    uint64_t content; // that they hold, once a frame has been sent
    int64_t frames_sent;
};

struct stream_encoder *stream_encoder_create(const struct encoding *encoding,
                                             const struct clip *clip, struct error *error)
{
    bool is_split = encoding->encoder->id == AV_CODEC_ID_VP9 &&
                    encoding->format == AV_PIX_FMT_YUVA420P && !encoding->is_customised;
    struct stream_encoder *stream = g_new(struct stream_encoder, 1);
    *stream = (struct stream_encoder){clip, encoding->format,
                                      encoding->tuning->copies_frames &&
                                          planes_source(encoding->format) == FRAME_YUV420,
                                      .strand_count = 1 + is_split};
    struct encoding own = *encoding;
    own.format = is_split ? AV_PIX_FMT_YUV420P : own.format;
    for (int i = 0; i < stream->strand_count; i++) {
        if (!(stream->strands[i].encoder = encoding_start(&own, clip, error))) {
            stream_encoder_destroy(stream);
            return NULL;
        }
    }
    return stream;
}

static void free_packet(void *packet)
{
    av_packet_free((AVPacket **)&packet);
}

void stream_encoder_destroy(struct stream_encoder *stream)
{
    if (!stream)
        return;
    for (int i = 0; i < stream->strand_count; i++) {
        encoding_stop(&stream->strands[i].encoder);
        g_queue_clear_full(&stream->strands[i].packets, free_packet);
    }
    av_buffer_unref(&stream->grey);
    av_frame_free(&stream->planes);
    g_free(stream);
}

void stream_encoder_describe(const struct stream_encoder *stream, AVCodecParameters *parameters)
{
    avcodec_parameters_from_context(parameters, stream->strands[COLOR].encoder);
    parameters->format = stream->format;
}

static void keep_memory(void *opaque, uint8_t *memory) // NOLINT(readability-non-const-parameter)
{
    (void)opaque, (void)memory;
}

static int borrow_planes(struct stream_encoder *stream, const struct frame *frame)
{
    av_frame_free(&stream->planes);
    AVFrame *planes = stream->planes = encoding_describe_planes(stream->strands[COLOR].encoder);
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

static int fill_planes(struct stream_encoder *stream, const struct frame *frame)
{
    if (stream->frames_sent > 0 && stream->content == frame->content)
        return 0;
    int code =
        encoding_ready_planes(stream->strands[COLOR].encoder, stream->format, &stream->planes);
    if (code >= 0)
        planes_fill(stream->planes, frame, stream->clip);
    stream->content = frame->content;
    return code;
}

// From a copy of planes that have alpha.
static int keep_only(struct stream_encoder *stream, int strand, AVFrame *input)
{
    input->format = AV_PIX_FMT_YUV420P;
    if (strand == COLOR)
        return 0;
    size_t size = (size_t)input->linesize[1] * ((input->height + 1) / 2);
    if (!stream->grey && (stream->grey = av_buffer_alloc(size)))
        memset(stream->grey->data, NO_CHROMA, size);
    if (!stream->grey)
        return AVERROR(ENOMEM);
    input->data[0] = input->data[3];
    input->linesize[0] = input->linesize[3];
    input->data[1] = input->data[2] = stream->grey->data;
    return 0;
}

static int prepare_inputs(struct stream_encoder *stream, const struct frame *frame)
{
    int code = (stream->borrows_frames ? borrow_planes : fill_planes)(stream, frame);
    for (int i = 0; code >= 0 && i < stream->strand_count; i++) {
        AVFrame *input = stream->strands[i].input = av_frame_clone(stream->planes);
        if (!input)
            return AVERROR(ENOMEM);
        input->pts = stream->frames_sent;
        code = stream->strand_count > 1 ? keep_only(stream, i, input) : 0;
    }
    stream->frames_sent++;
    return code;
}

static void encode_strand(void *context, size_t index, size_t end)
{
    (void)end;
    struct strand *strand = &((struct stream_encoder *)context)->strands[index];
    AVPacket *packet = av_packet_alloc();
    errno = 0;
    int code = avcodec_send_frame(strand->encoder, strand->input);
    while (code >= 0 && (code = avcodec_receive_packet(strand->encoder, packet)) >= 0) {
        g_queue_push_tail(&strand->packets, packet);
        packet = av_packet_alloc();
    }
    strand->code = code == AVERROR(EAGAIN) || code == AVERROR_EOF ? 0 : encoding_true_code(code);
    av_packet_free(&packet);
}

int stream_encoder_send(struct stream_encoder *stream, const struct frame *frame)
{
    int code = frame ? prepare_inputs(stream, frame) : 0;
    if (code >= 0)
        parallel_for(stream->clip->threads, stream->strand_count, 1, encode_strand, stream);
    for (int i = 0; i < stream->strand_count; i++) {
        av_frame_free(&stream->strands[i].input);
        code = code < 0 ? code : stream->strands[i].code;
    }
    return code;
}

static int attach_alpha(AVPacket *packet, const AVPacket *alpha)
{
    uint8_t *block = av_packet_new_side_data(packet, AV_PKT_DATA_MATROSKA_BLOCKADDITIONAL,
                                             sizeof(uint64_t) + alpha->size);
    if (!block)
        return AVERROR(ENOMEM);
    AV_WB64(block, ALPHA_BLOCK_ID);
    memcpy(block + sizeof(uint64_t), alpha->data, alpha->size);
    return 0;
}

int stream_encoder_receive(struct stream_encoder *stream, AVPacket *packet)
{
    for (int i = 0; i < stream->strand_count; i++)
        if (!stream->strands[i].packets.length)
            return AVERROR(EAGAIN);
    AVPacket *color = g_queue_pop_head(&stream->strands[COLOR].packets);
    AVPacket *alpha = g_queue_pop_head(&stream->strands[ALPHA].packets);
    av_packet_move_ref(packet, color);
    int code = alpha ? attach_alpha(packet, alpha) : 0;
    av_packet_free(&color);
    av_packet_free(&alpha);
    return code;
}
