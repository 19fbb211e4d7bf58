// OpenEXR: linear half floats with premultiplied alpha, in ZIP blocks.
#include "cli/output/sequence.h"

#include <errno.h>
#include <glib.h>
#include <libavcodec/avcodec.h>
#include <libavutil/intfloat.h>
#include <libavutil/opt.h>

// Exact for every finite half: with its bits in a float's places, only the exponent's bias differs.
static float half_to_float(uint16_t half)
{
    if ((half & 0x7c00) == 0)
        return (float)(half & 0x3ff) * (half & 0x8000 ? -0x1p-24F : 0x1p-24F);
    return av_int2float((uint32_t)(half & 0x8000) << 16 | (uint32_t)(half & 0x7fff) << 13) *
           0x1p112F;
}

// The encoder takes only full floats, which it narrows again without loss.
static int fill_planes(AVFrame *planes, const struct frame *frame, bool alpha)
{
    static const int channels[] = {1, 2, 0, 3}; // the planes are G, B, R and A
    planes->format = alpha ? AV_PIX_FMT_GBRAPF32 : AV_PIX_FMT_GBRPF32;
    planes->width = frame->width;
    planes->height = frame->height;
    int code = av_frame_get_buffer(planes, 0);
    for (ptrdiff_t y = 0; code >= 0 && y < frame->height; y++) {
        const uint16_t *from = (const uint16_t *)frame->forms[FRAME_HALF] + y * frame->width * 4;
        for (int plane = 0; plane < (alpha ? 4 : 3); plane++) {
            float *to = (float *)(planes->data[plane] + y * planes->linesize[plane]);
            for (int x = 0; x < frame->width; x++)
                to[x] = half_to_float(from[x * 4 + channels[plane]]);
        }
    }
    return code;
}

static int encode_planes(AVCodecContext *encoder, const AVFrame *planes, struct rational fps,
                         AVPacket *packet)
{
    encoder->width = planes->width;
    encoder->height = planes->height;
    encoder->pix_fmt = planes->format;
    av_reduce(&encoder->framerate.num, &encoder->framerate.den, fps.numerator, fps.denominator,
              INT_MAX);
    encoder->time_base = av_inv_q(encoder->framerate);
    encoder->thread_count = 1;
    int code = av_opt_set(encoder->priv_data, "format", "half", 0);
    if (code >= 0)
        code = av_opt_set(encoder->priv_data, "compression", "zip16", 0);
    if (code >= 0)
        code = avcodec_open2(encoder, NULL, NULL);
    if (code >= 0)
        code = avcodec_send_frame(encoder, planes);
    return code < 0 ? code : avcodec_receive_packet(encoder, packet);
}

static bool encode_frame(const struct output *output, const struct frame *frame,
                         struct staged *file, struct error *error)
{
    AVCodecContext *encoder = avcodec_alloc_context3(avcodec_find_encoder(AV_CODEC_ID_EXR));
    AVFrame *planes = av_frame_alloc();
    AVPacket *packet = av_packet_alloc();
    int code = encoder && planes && packet ? fill_planes(planes, frame, output->clip->transparent)
                                           : AVERROR(ENOMEM);
    if (code >= 0)
        code = encode_planes(encoder, planes, output->clip->fps, packet);
    bool written = code >= 0 ? staged_write(file, packet->data, packet->size, error)
                             : error_set(error, STATUS_OUTPUT, "%s: the EXR encoder failed: %s",
                                         output->name, av_err2str(code));
    av_packet_free(&packet);
    av_frame_free(&planes);
    avcodec_free_context(&encoder);
    return written;
}

static bool exr_create(struct output *output, struct uptake *uptake, struct error *error)
{
    uptake->bit_depth |= output->clip->encoder.bit_depth == 16;
    return output_check_encoder(output->clip, "exr", error) &&
           sequence_create(output, FRAME_HALF, encode_frame, error);
}

const struct output_kind exr_output = {.state_size = sizeof(struct sequence),
                                       .create = exr_create,
                                       .open = sequence_open,
                                       .write = sequence_write};
