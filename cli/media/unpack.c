#include "cli/media/unpack.h"

#include "cli/media/image.h"
#include "cli/media/profile.h"
#include "gles/base/parallel.h"

#include <glib.h>
#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>

struct unpacking {
    const AVFrame *frame;
    const AVPixFmtDescriptor *format;
    struct profile *profile;
    struct image *image;
};

// Whether the samples are red, green, blue or grey levels, which swscale would not keep exactly.
static bool has_levels(const AVPixFmtDescriptor *format)
{
    if (format->flags & (AV_PIX_FMT_FLAG_FLOAT | AV_PIX_FMT_FLAG_BAYER) ||
        format->comp[0].depth > 16)
        return false;
    return format->flags & AV_PIX_FMT_FLAG_RGB || format->nb_components <= 2;
}

static bool is_deep(const AVPixFmtDescriptor *format)
{
    return has_levels(format) && format->comp[0].depth > 8;
}

static bool convert_yuv(const AVFrame *frame, struct image *image, struct error *error)
{
    int flags = SWS_BILINEAR | SWS_BITEXACT | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INT;
    struct SwsContext *scaler =
        sws_getContext(frame->width, frame->height, frame->format, frame->width, frame->height,
                       AV_PIX_FMT_RGBA, flags, NULL, NULL, NULL);
    if (!scaler)
        return error_set(error, STATUS_BAD_INPUT, "can't read pixels stored as %s",
                         av_get_pix_fmt_name(frame->format));
    const int *matrix = sws_getCoefficients(frame->colorspace);
    sws_setColorspaceDetails(scaler, matrix, frame->color_range == AVCOL_RANGE_JPEG, matrix, 1, 0,
                             1 << 16, 1 << 16);
    sws_scale(scaler, (const uint8_t *const *)frame->data, frame->linesize, 0, frame->height,
              (uint8_t *[4]){image->pixels}, (int[4]){image->width * 4});
    sws_freeContext(scaler);
    return true;
}

// Any RGB or grey format, as RGBA of 16 bits.
static void read_deep_row(const struct unpacking *unpacking, int y, uint16_t *line, uint16_t *row)
{
    const AVFrame *frame = unpacking->frame;
    const AVPixFmtDescriptor *format = unpacking->format;
    bool has_alpha = format->flags & AV_PIX_FMT_FLAG_ALPHA;
    uint32_t invert = frame->format == AV_PIX_FMT_MONOWHITE;
    for (int c = 0; c < 4; c++) {
        if (c == 3 && !has_alpha) {
            for (size_t x = 0; x < (size_t)frame->width; x++)
                row[x * 4 + 3] = UINT16_MAX;
            break;
        }
        int component = format->nb_components > 2 ? c : c == 3;
        if (c == 0 || component != 0)
            av_read_image_line2(line, (const uint8_t **)frame->data, frame->linesize, format, 0, y,
                                component, frame->width, 0, sizeof *line);
        uint32_t top = (1U << format->comp[component].depth) - 1;
        for (size_t x = 0; x < (size_t)frame->width; x++)
            row[x * 4 + c] = (uint16_t)(((line[x] ^ invert) * UINT16_MAX + top / 2) / top);
    }
}

// False for a format that isn't one of the common few.
static bool read_plain_row(const AVFrame *frame, int y, uint8_t *restrict row)
{
    const uint8_t *restrict stored = frame->data[0] + (ptrdiff_t)y * frame->linesize[0];
    size_t width = frame->width;
    switch (frame->format) {
    case AV_PIX_FMT_RGBA:
        memcpy(row, stored, width * 4);
        return true;
    case AV_PIX_FMT_RGB24:
        for (size_t x = 0; x < width; x++) {
            memcpy(row + x * 4, stored + x * 3, 3);
            row[x * 4 + 3] = 255;
        }
        return true;
    case AV_PIX_FMT_PAL8:
        for (size_t x = 0; x < width; x++) {
            uint32_t argb = ((const uint32_t *)frame->data[1])[stored[x]];
            uint32_t rgba = GUINT32_TO_BE(argb << 8 | argb >> 24);
            memcpy(row + x * 4, &rgba, 4);
        }
        return true;
    default:
        return false;
    }
}

static void unpack_rows(void *context, size_t begin, size_t end)
{
    const struct unpacking *unpacking = context;
    size_t width = unpacking->image->width;
    bool deep = is_deep(unpacking->format);
    uint16_t *wide = g_new(uint16_t, width * 5);
    for (size_t y = begin; y < end; y++) {
        uint8_t *row = unpacking->image->pixels + y * width * 4;
        if (has_levels(unpacking->format) && !read_plain_row(unpacking->frame, (int)y, row)) {
            read_deep_row(unpacking, (int)y, wide + width * 4, wide);
            if (unpacking->profile && deep)
                profile_convert(unpacking->profile, wide, width);
            for (size_t i = 0; i < width * 4; i++)
                row[i] = (uint8_t)((wide[i] + 128) / 257);
        }
        if (unpacking->profile && !deep)
            profile_convert(unpacking->profile, row, width);
    }
    g_free(wide);
}

bool unpack_frame(const AVFrame *frame, bool use_profile, int threads, struct image *image,
                  struct error *error)
{
    struct unpacking unpacking = {frame, av_pix_fmt_desc_get(frame->format), .image = image};
    if (!image_allocate(image, frame->width, frame->height, error))
        return false;
    if (!has_levels(unpacking.format) && !convert_yuv(frame, image, error)) {
        image_clear(image);
        return false;
    }
    const AVFrameSideData *icc = av_frame_get_side_data(frame, AV_FRAME_DATA_ICC_PROFILE);
    if (icc && use_profile)
        unpacking.profile = profile_create(
            icc->data, icc->size, is_deep(unpacking.format) ? PROFILE_RGBA16 : PROFILE_RGBA8);
    parallel_for(threads, frame->height, 64, unpack_rows, &unpacking);
    profile_destroy(unpacking.profile);
    return true;
}
