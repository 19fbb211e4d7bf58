#include "cli/output/planes.h"

#include "gles/base/lanes.h"
#include "gles/base/parallel.h"

#include <glib.h>
#include <libavutil/imgutils.h>
#include <libavutil/pixdesc.h>

// More threads would take longer to start than to work.
enum { BAND_ROWS = 32, MOST_THREADS = 8, ALPHA = 3, LANES = 4 };

#define LUMA_RED 0.2126F
#define LUMA_BLUE 0.0722F

// Four pixels at a time.
typedef uint16_t shorts __attribute__((vector_size(8)));
typedef uint8_t bytes __attribute__((vector_size(4)));

// R, G, B and A from 0 to 1; then Y from 0 to 1, and Cb and Cr about 0, in the first three.
struct row {
    lanes *channels[4];
};

struct conversion {
    AVFrame *planes;
    const AVPixFmtDescriptor *format;
    const struct frame *frame;
    bool deep, flatten, is_yuv;
    float matte[3];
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

static inline void load_pixels(const uint8_t *from, bool deep, lanes rgba[4])
{
    word_lanes low, high = {0};
    memcpy(&low, from, sizeof low);
    if (deep)
        memcpy(&high, from + sizeof low, sizeof high);
    word_lanes pairs[] = {__builtin_shufflevector(low, high, 0, 2, 4, 6),
                          __builtin_shufflevector(low, high, 1, 3, 5, 7)};
#pragma GCC unroll 4
    for (int c = 0; c < 4; c++) {
        word_lanes level =
            deep ? pairs[c / 2] >> c % 2 * 16 & UINT16_MAX : low >> 8 * c & UINT8_MAX;
        rgba[c] =
            __builtin_convertvector((int_lanes)level, lanes) * (deep ? 1.0F / 65535 : 1.0F / 255);
    }
}

static inline __attribute__((always_inline)) void load_row(const struct conversion *conversion,
                                                           bool deep, int y, struct row row)
{
    const struct frame *frame = conversion->frame;
    size_t size = deep ? 8 : 4;
    const uint8_t *from = frame->forms[deep ? FRAME_RGBA16 : FRAME_RGBA8] + size * y * frame->width;
    uint8_t last[LANES * 8] = {0};
    for (int x = 0; x < frame->width; x += LANES, from += LANES * size) {
        if (x + LANES > frame->width)
            from = memcpy(last, from, (frame->width - x) * size);
        lanes pixels[4];
        load_pixels(from, deep, pixels);
        lanes red = pixels[0], green = pixels[1], blue = pixels[2], alpha = pixels[ALPHA];
        if (conversion->flatten) {
            const float *matte = conversion->matte;
            red = matte[0] + (red - matte[0]) * alpha;
            green = matte[1] + (green - matte[1]) * alpha;
            blue = matte[2] + (blue - matte[2]) * alpha;
            alpha = (lanes){1, 1, 1, 1};
        }
        lanes luma = LUMA_RED * red + (1 - LUMA_RED - LUMA_BLUE) * green + LUMA_BLUE * blue;
        bool is_yuv = conversion->is_yuv;
        row.channels[0][x / LANES] = is_yuv ? luma : red;
        row.channels[1][x / LANES] = is_yuv ? (blue - luma) * (0.5F / (1 - LUMA_BLUE)) : green;
        row.channels[2][x / LANES] = is_yuv ? (red - luma) * (0.5F / (1 - LUMA_RED)) : blue;
        row.channels[ALPHA][x / LANES] = alpha;
    }
}

// Each even sample counts twice, with its two neighbours. The row has room after its end.
static void halve(lanes *samples, int width)
{
    float *each = (float *)samples;
    each[width] = each[width - 1];
    lanes before = {0, 0, 0, each[0]};
    for (int i = 0; 2 * LANES * i < width; i++) {
        lanes even = __builtin_shufflevector(samples[2 * i], samples[2 * i + 1], 0, 2, 4, 6);
        lanes odd = __builtin_shufflevector(samples[2 * i], samples[2 * i + 1], 1, 3, 5, 7);
        samples[i] = __builtin_shufflevector(before, odd, 3, 4, 5, 6) + even + even + odd;
        before = odd;
    }
}

// Sited left, and weighted by alpha, so that the colour under clear pixels tints no edge.
static void halve_chroma(struct row upper, struct row lower, int width, struct row halved)
{
    for (int i = 0; LANES * i < width; i++) {
        lanes above = upper.channels[ALPHA][i], below = lower.channels[ALPHA][i];
        for (int c = 1; c <= 2; c++)
            halved.channels[c][i] = upper.channels[c][i] * above + lower.channels[c][i] * below;
        halved.channels[ALPHA][i] = above + below;
    }
    for (int c = 1; c <= ALPHA; c++)
        halve(halved.channels[c], width);
    for (int i = 0; 2 * LANES * i < width; i++) {
        lanes weight = halved.channels[ALPHA][i];
        weight -= __builtin_convertvector(weight == 0, lanes); // a comparison's truth is -1
        for (int c = 1; c <= 2; c++)
            halved.channels[c][i] /= weight;
    }
}

static void store_row(const struct conversion *conversion, int channel, int y, struct row row,
                      int width)
{
    const AVComponentDescriptor place = conversion->format->comp[channel];
    float scale = (float)((1 << place.depth) - 1), zero = 0.5F;
    if (conversion->is_yuv && channel != ALPHA) {
        scale = (float)((channel ? 224 : 219) << (place.depth - 8));
        zero += (float)((channel ? 128 : 16) << (place.depth - 8));
    }
    const AVFrame *planes = conversion->planes;
    uint8_t *to =
        planes->data[place.plane] + (ptrdiff_t)y * planes->linesize[place.plane] + place.offset;
    const lanes *from = row.channels[channel];
    bool is_wide = place.depth > 8;
    for (int x = 0; x < width; x += LANES, to += LANES * place.step) {
        int_lanes levels = __builtin_convertvector(*from++ * scale + zero, int_lanes)
                           << place.shift;
        shorts wide = __builtin_convertvector(levels, shorts);
        if (x + LANES > width || place.step != 1 + is_wide) {
            for (int i = 0; i < MIN(LANES, width - x); i++)
                if (is_wide)
                    *(uint16_t *)(to + i * place.step) = wide[i];
                else
                    to[i * place.step] = (uint8_t)wide[i];
        } else if (is_wide) {
            memcpy(to, &wide, sizeof wide);
        } else {
            bytes narrow = __builtin_convertvector(wide, bytes);
            memcpy(to, &narrow, sizeof narrow);
        }
    }
}

static void convert_band(void *context, size_t begin, size_t end)
{
    const struct conversion *conversion = context;
    const AVPixFmtDescriptor *format = conversion->format;
    int width = conversion->frame->width;
    size_t length = width / LANES + 2;
    lanes *memory = g_new0(lanes, length * 3 * 4);
    struct row rows[3];
    for (int i = 0; i < 3 * 4; i++)
        rows[i / 4].channels[i % 4] = memory + i * length;

    for (int y = (int)begin; y < (int)end; y++) {
        struct row row = rows[y % 2], halved = rows[2];
        if (conversion->deep)
            load_row(conversion, true, y, row);
        else
            load_row(conversion, false, y, row);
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

// To B, G, R and A.
static void swap_band(void *context, size_t begin, size_t end)
{
    const struct conversion *conversion = context;
    size_t size = (size_t)conversion->frame->width * 4;
    for (size_t y = begin; y < end; y++) {
        const uint8_t *from = conversion->frame->forms[FRAME_RGBA8] + y * size;
        uint8_t *to = conversion->planes->data[0] + y * conversion->planes->linesize[0];
        size_t at = 0;
        for (word_lanes pixels; at + sizeof pixels <= size; at += sizeof pixels) {
            memcpy(&pixels, from + at, sizeof pixels);
            pixels = (pixels & 0xff00ff00) | (pixels >> 16 & 0xff) | (pixels & 0xff) << 16;
            memcpy(to + at, &pixels, sizeof pixels);
        }
        for (; at < size; at++)
            to[at] = from[at % 2 ? at : at ^ 2];
    }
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
        .is_yuv = !(av_pix_fmt_desc_get(planes->format)->flags & AV_PIX_FMT_FLAG_RGB)};
    for (int c = 0; c < 3; c++)
        conversion.matte[c] = (float)matte[c] * (1.0F / 255);
    bool is_swap = !conversion.flatten &&
                   (planes->format == AV_PIX_FMT_BGRA || planes->format == AV_PIX_FMT_BGR0);
    parallel_for(MIN(clip->threads, MOST_THREADS), frame->height, BAND_ROWS,
                 is_swap ? swap_band : convert_band, &conversion);
}
