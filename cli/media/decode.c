#include "cli/media/decode.h"

#include "cli/media/heif.h"
#include "cli/media/image.h"
#include "cli/media/jpeg.h"
#include "cli/media/jpeg_xl.h"
#include "cli/media/png_decode.h"
#include "cli/media/tiff.h"
#include "cli/media/unpack.h"

#include <libavcodec/avcodec.h>

// A still picture is one packet, so no demuxer ever sees the file or its name.
static int decode_packet(const struct picture_file *file, AVFrame *frame)
{
    const AVCodec *codec = avcodec_find_decoder(file->codec);
    if (!codec || file->size > INT_MAX / 2)
        return codec ? AVERROR(EFBIG) : AVERROR_DECODER_NOT_FOUND;
    AVCodecContext *decoder = avcodec_alloc_context3(codec);
    decoder->flags |= AV_CODEC_FLAG_BITEXACT;
    decoder->err_recognition = AV_EF_CRCCHECK | AV_EF_EXPLODE;
    decoder->max_pixels = IMAGE_MAX_PIXELS;
    AVPacket *packet = av_packet_alloc();
    packet->data = (uint8_t *)file->bytes;
    packet->size = (int)file->size;
    packet->flags = AV_PKT_FLAG_KEY;
    int code = avcodec_open2(decoder, codec, NULL);
    if (code >= 0)
        code = avcodec_send_packet(decoder, packet);
    if (code >= 0)
        code = avcodec_receive_frame(decoder, frame);
    av_packet_free(&packet);
    avcodec_free_context(&decoder);
    return code;
}

static const char *describe_failure(int code)
{
    if (code == AVERROR(ENOMEM))
        return "there isn't enough memory";
    if (code == AVERROR(EFBIG) || code == AVERROR(EINVAL))
        return "it is too large, or damaged";
    if (code == AVERROR_PATCHWELCOME || code == AVERROR_DECODER_NOT_FOUND)
        return "this build of FFmpeg lacks a feature that it uses; save it as PNG";
    return "it is damaged or truncated";
}

static bool decode_pixels(struct picture_file *file, int threads, struct image *image,
                          struct error *error)
{
    if (file->codec == AV_CODEC_ID_SVG)
        return error_set(error, STATUS_BAD_INPUT, "this is text, not a picture made of pixels");
    if (file->codec == AV_CODEC_ID_MJPEG)
        return jpeg_decode(file, threads, image, error);
    if (file->codec == AV_CODEC_ID_TIFF)
        return tiff_decode(file, threads, image, error);
    if (file->codec == AV_CODEC_ID_PNG)
        return png_decode(file, threads, image, error);
    if (file->codec == AV_CODEC_ID_HEVC || file->codec == AV_CODEC_ID_AV1)
        return heif_file_decode(file, threads, image, error);
    if (file->codec == AV_CODEC_ID_JPEGXL)
        return jpeg_xl_decode(file, threads, image, error);
    AVFrame *frame = av_frame_alloc();
    int code = decode_packet(file, frame);
    bool done = code >= 0 ? unpack_frame(frame, true, threads, image, error)
                          : error_set(error, STATUS_BAD_INPUT, "can't decode the %s file: %s",
                                      file->format, describe_failure(code));
    av_frame_free(&frame);
    return done;
}

bool decode_picture_file(struct picture_file *file, int threads, struct image *image,
                         struct error *error)
{
    *image = (struct image){0};
    if (!decode_pixels(file, threads, image, error) ||
        !image_orient(image, file->orientation, threads, error)) {
        image_clear(image);
        return false;
    }
    if (file->is_animated)
        picture_file_warn(file, "this is an animation, and only one still of it is shown");
    return true;
}

bool decode_frame(const AVFrame *frame, int threads, struct image *image, struct error *error)
{
    return unpack_frame(frame, false, threads, image, error);
}
