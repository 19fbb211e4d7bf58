#include "cli/media/footage_color.h"

#include "cli/base/warning.h"
#include "cli/media/image.h"
#include "cli/media/unpack.h"
#include "gles/base/parallel.h"

#include <glib.h>
#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>

// The primaries and curves of standard definition differ a little from BT.709's on paper, but
// players and editors show them alike.
struct cicp_tables *footage_color_tables(const AVFrame *frame, const char *path)
{
    struct cicp cicp = {(int)frame->color_primaries, (int)frame->color_trc};
    if (cicp.primaries <= AVCOL_PRI_SMPTE240M || cicp.primaries == AVCOL_PRI_EBU3213)
        cicp.primaries = AVCOL_PRI_BT709;
    if (cicp.transfer <= AVCOL_TRC_SMPTE240M)
        cicp.transfer = AVCOL_TRC_BT709;
    if (!cicp_is_known(cicp) || frame->colorspace > AVCOL_SPC_BT2020_CL ||
        frame->colorspace == AVCOL_SPC_YCGCO)
        warn("%s: its colours may look wrong, since Motes doesn't know their space", path);
    struct cicp_tables *tables = cicp_tables_create(cicp);
    if (tables)
        cicp_tables_soften(tables);
    return tables;
}

// With any other flags, the result depends on FFmpeg's version and on the CPU.
static bool convert(const AVFrame *frame, enum AVPixelFormat format, int pixel_bytes, void *pixels,
                    struct error *error)
{
    int flags = SWS_BICUBIC | SWS_BITEXACT | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INT;
    struct SwsContext *scaler =
        sws_getContext(frame->width, frame->height, frame->format, frame->width, frame->height,
                       format, flags, NULL, NULL, NULL);
    if (!scaler)
        return error_set(error, STATUS_BAD_INPUT, "can't read pixels stored as %s",
                         av_get_pix_fmt_name(frame->format));
    const int *matrix = sws_getCoefficients(frame->colorspace);
    sws_setColorspaceDetails(scaler, matrix, frame->color_range == AVCOL_RANGE_JPEG, matrix, 1, 0,
                             1 << 16, 1 << 16);
    sws_scale(scaler, (const uint8_t *const *)frame->data, frame->linesize, 0, frame->height,
              (uint8_t *[4]){pixels}, (int[4]){frame->width * pixel_bytes});
    sws_freeContext(scaler);
    return true;
}

struct toning {
    const struct cicp_tables *tables;
    const uint16_t *deep;
    uint8_t *pixels;
};

static void tone(void *context, size_t begin, size_t end)
{
    const struct toning *toning = context;
    cicp_convert(toning->tables, toning->deep + 4 * begin, toning->pixels + 4 * begin, end - begin);
}

bool footage_color_convert(const AVFrame *frame, const struct cicp_tables *tables, int threads,
                           struct image *image, struct error *error)
{
    *image = (struct image){0};
    const AVPixFmtDescriptor *format = av_pix_fmt_desc_get(frame->format);
    if (!tables && format->flags & (AV_PIX_FMT_FLAG_RGB | AV_PIX_FMT_FLAG_PAL))
        return unpack_frame(frame, true, threads, image, error);
    if (!image_allocate(image, frame->width, frame->height, error))
        return false;
    if (!tables)
        return convert(frame, AV_PIX_FMT_RGBA, 4, image->pixels, error);

    size_t count = (size_t)frame->width * frame->height;
    uint16_t *deep = g_try_new(uint16_t, count * 4);
    if (!deep)
        return error_out_of_memory(error);
    bool converted = convert(frame, AV_PIX_FMT_RGBA64, 8, deep, error);
    if (converted)
        parallel_for(threads, count, 1 << 16, tone, &(struct toning){tables, deep, image->pixels});
    g_free(deep);
    return converted;
}
