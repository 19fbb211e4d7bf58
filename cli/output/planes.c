#include "cli/output/planes.h"

#include "cli/base/parallel.h"

#include <glib.h>
#include <libavutil/imgutils.h>
#include <libavutil/pixdesc.h>

enum { BAND_ROWS = 32, ALPHA = 3 };

#define LUMA_RED 0.2126F
#define LUMA_BLUE 0.0722F

// R, G, B and A from 0 to 1; then Y from 0 to 1, and Cb and Cr about 0, in the first three.
typedef float pixel __attribute__((vector_size(16)));

struct conversion {
    AVFrame *planes;
    const AVPixFmtDescriptor *format;
    const struct frame *frame;
    bool deep, flatten;
    pixel matte;
};

bool planes_can_fill(enum AVPixelFormat format)
{
    const AVPixFmtDescriptor *layout = av_pix_fmt_desc_get(format);
    const uint64_t plain = AV_PIX_FMT_FLAG_PLANAR | AV_PIX_FMT_FLAG_RGB | AV_PIX_FMT_FLAG_ALPHA;
    return layout && !(layout->flags & ~plain) && layout->nb_components >= 3 &&
           layout->log2_chroma_w <= 1 && layout->log2_chroma_h <= layout->log2_chroma_w &&
           (layout->comp[0].depth == 8 || layout->flags & AV_PIX_FMT_FLAG_PLANAR) &&
           layout->comp[0].depth <= 16 && !g_str_has_prefix(layout->name, "yuvj");
}

bool planes_have_alpha(enum AVPixelFormat format)
{
    return av_pix_fmt_desc_get(format)->flags & AV_PIX_FMT_FLAG_ALPHA;
}

enum frame_form planes_source(enum AVPixelFormat format)
{
    if (format == AV_PIX_FMT_YUV420P)
        return FRAME_YUV420;
    return av_pix_fmt_desc_get(format)->comp[0].depth > 8 ? FRAME_RGBA16 : FRAME_RGBA8;
}

static void load_row(const struct conversion *conversion, int y, pixel *row)
{
    const struct frame *frame = conversion->frame;
    size_t start = (size_t)y * frame->width * 4;
    if (conversion->deep) {
        const uint16_t *from = (const uint16_t *)frame->forms[FRAME_RGBA16] + start;
        for (int x = 0; x < frame->width; x++, from += 4)
            row[x] = (pixel){from[0], from[1], from[2], from[3]} * (1.0F / 65535);
    } else {
        const uint8_t *from = frame->forms[FRAME_RGBA8] + start;
        for (int x = 0; x < frame->width; x++, from += 4)
            row[x] = (pixel){from[0], from[1], from[2], from[3]} * (1.0F / 255);
    }
    for (int x = 0; conversion->flatten && x < frame->width; x++) {
        row[x] = conversion->matte + (row[x] - conversion->matte) * row[x][ALPHA];
        row[x][ALPHA] = 1;
    }
}

static void row_to_yuv(pixel *row, int width)
{
    for (int x = 0; x < width; x++) {
        pixel rgb = row[x];
        float luma = LUMA_RED * rgb[0] + (1 - LUMA_RED - LUMA_BLUE) * rgb[1] + LUMA_BLUE * rgb[2];
        row[x] = (pixel){luma, (rgb[2] - luma) * (0.5F / (1 - LUMA_BLUE)),
                         (rgb[0] - luma) * (0.5F / (1 - LUMA_RED)), rgb[ALPHA]};
    }
}

// Sited left, and weighted by alpha, so that the colour under clear pixels tints no edge.
static void halve_chroma(const pixel *upper, const pixel *lower, int width, pixel *halved)
{
    for (int x = 0; x < width; x += 2) {
        const int taps[] = {MAX(x - 1, 0), x, x, MIN(x + 1, width - 1)};
        pixel sum = {0};
        float weight = 0;
        for (size_t i = 0; i < G_N_ELEMENTS(taps); i++) {
            pixel a = upper[taps[i]], b = lower[taps[i]];
            sum += a * a[ALPHA] + b * b[ALPHA];
            weight += a[ALPHA] + b[ALPHA];
        }
        halved[x / 2] = weight > 0 ? sum / weight : sum;
    }
}

static void store_row(const struct conversion *conversion, int channel, int y, const pixel *row,
                      int width)
{
    const AVComponentDescriptor place = conversion->format->comp[channel];
    float scale = (float)((1 << place.depth) - 1), zero = 0.5F;
    if (!(conversion->format->flags & AV_PIX_FMT_FLAG_RGB) && channel != ALPHA) {
        scale = (float)((channel ? 224 : 219) << (place.depth - 8));
        zero += (float)((channel ? 128 : 16) << (place.depth - 8));
    }
    const AVFrame *planes = conversion->planes;
    uint8_t *to =
        planes->data[place.plane] + (ptrdiff_t)y * planes->linesize[place.plane] + place.offset;
    for (int x = 0; x < width; x++, to += place.step) {
        int level = (int)(row[x][channel] * scale + zero);
        if (place.depth > 8)
            *(uint16_t *)to = (uint16_t)(level << place.shift);
        else
            *to = (uint8_t)level;
    }
}

static void convert_band(void *context, size_t begin, size_t end)
{
    const struct conversion *conversion = context;
    const AVPixFmtDescriptor *format = conversion->format;
    int width = conversion->frame->width;
    pixel *memory = g_new(pixel, 3 * width);
    pixel *rows[] = {memory, memory + width}, *halved = memory + 2 * width;

    for (int y = (int)begin; y < (int)end; y++) {
        pixel *row = rows[y % 2];
        load_row(conversion, y, row);
        if (!(format->flags & AV_PIX_FMT_FLAG_RGB))
            row_to_yuv(row, width);
        for (int channel = 0; channel < format->nb_components; channel++)
            if (!format->log2_chroma_w || channel == 0 || channel == ALPHA)
                store_row(conversion, channel, y, row, width);

        bool awaits_lower_row = format->log2_chroma_h && y % 2 == 0 && y + 1 < (int)end;
        if (!format->log2_chroma_w || awaits_lower_row)
            continue;
        halve_chroma(format->log2_chroma_h ? rows[0] : row, row, width, halved);
        for (int channel = 1; channel <= 2; channel++)
            store_row(conversion, channel, y >> format->log2_chroma_h, halved, (width + 1) / 2);
    }
    g_free(memory);
}

static void copy_yuv(AVFrame *planes, const struct frame *frame)
{
    struct yuv_layout layout = frame_yuv(frame->width, frame->height);
    for (int i = 0; i < 3; i++)
        av_image_copy_plane(planes->data[i], planes->linesize[i],
                            frame->forms[FRAME_YUV420] + layout.offset[i], layout.stride[i],
                            i ? (frame->width + 1) / 2 : frame->width,
                            i ? (frame->height + 1) / 2 : frame->height);
}

void planes_fill(AVFrame *planes, const struct frame *frame, const struct clip *clip)
{
    enum frame_form source = planes_source(planes->format);
    if (source == FRAME_YUV420) {
        copy_yuv(planes, frame);
        return;
    }
    const uint8_t *matte = clip->encoder.matte.color;
    struct conversion conversion = {
        .planes = planes,
        .format = av_pix_fmt_desc_get(planes->format),
        .frame = frame,
        .deep = source == FRAME_RGBA16,
        .flatten = clip->transparent && !planes_have_alpha(planes->format),
        .matte = (pixel){matte[0], matte[1], matte[2], 255} * (1.0F / 255)};
    parallel_for(clip->threads, frame->height, BAND_ROWS, convert_band, &conversion);
}
