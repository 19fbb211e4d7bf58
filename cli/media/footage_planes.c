// A filter runs in vector registers only across the direction that it sums in. So a band of rows is
// filtered down its columns, turned on its side, filtered again, converted, and turned back.
// Floats are only added and multiplied, in one order, which every CPU does alike.
#include "cli/media/footage_planes.h"

#include "gles/base/lanes.h"
#include "gles/base/parallel.h"

#include <glib.h>
#include <libavutil/intreadwrite.h>
#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>
#include <math.h>

enum { LANES = 4, QUADS = 4, SIDE = LANES * QUADS, PLANES = 3, BANDS_A_TASK = 4 };

typedef uint16_t shorts __attribute__((vector_size(16)));
typedef uint8_t bytes __attribute__((vector_size(16)));

// SIDE samples of a row or of a column.
struct strip {
    lanes quads[QUADS];
};

// For each pixel of the result along one axis, `count` weights of the samples from its first on.
struct kernel {
    int count;
    int *firsts;
    float *weights;
};

struct rendering {
    const AVFrame *frame;
    const struct cicp_tables *tables;
    struct image *image;
    bool is_deep;
    int widths[PLANES];
    struct kernel across[2], down[2]; // for luma, and for chroma
    float black, grey;                // of luma and of chroma, as stored
    float luma, red_v, green_u, green_v, blue_u;
};

bool footage_planes_are_plain(const AVFrame *frame)
{
    const AVPixFmtDescriptor *format = av_pix_fmt_desc_get(frame->format);
    return G_BYTE_ORDER == G_LITTLE_ENDIAN && format->flags == AV_PIX_FMT_FLAG_PLANAR &&
           format->nb_components == PLANES && format->comp[2].plane == 2 &&
           format->comp[0].shift == 0 && format->comp[0].depth <= 16;
}

// Keys's cubic, as sharp as FFmpeg's.
static double cubic(double x)
{
    const double a = -0.6;
    return x < 1 ? ((a + 2) * x - (a + 3)) * x * x + 1 : a * (((x - 5) * x + 8) * x - 4) * (x < 2);
}

// Only a sample's top eight bits count.
static void widen_range(const uint8_t *row, int count, int depth, int *least, int *most)
{
    enum { RUN = 64 }; // the compiler vectorises a loop of a fixed length
    int x = 0;
    for (; depth == 8 && x + RUN <= count; x += RUN) {
        uint8_t low = UINT8_MAX, high = 0;
        for (int i = 0; i < RUN; i++) {
            low = MIN(low, row[x + i]);
            high = MAX(high, row[x + i]);
        }
        *least = MIN(*least, low);
        *most = MAX(*most, high);
    }
    for (; x < count; x++) {
        int level = depth == 8 ? row[x] : AV_RN16(row + 2 * x) >> (depth - 8);
        *least = MIN(*least, level);
        *most = MAX(*most, level);
    }
}

bool footage_planes_match_ffmpeg(const AVFrame *frame)
{
    const AVPixFmtDescriptor *format = av_pix_fmt_desc_get(frame->format);
    int width = frame->width >> format->log2_chroma_w;
    int height = frame->height >> format->log2_chroma_h;
    bool matches = width << format->log2_chroma_w == frame->width &&
                   height << format->log2_chroma_h == frame->height;
    for (int plane = 1; matches && format->log2_chroma_w && plane < PLANES; plane++) {
        int least = UINT8_MAX, most = 0;
        for (ptrdiff_t y = 0; y < height; y++)
            widen_range(frame->data[plane] + y * frame->linesize[plane], width,
                        format->comp[0].depth, &least, &most);
        matches = most - 2 * cubic(1.5) * (most - least) <= UINT8_MAX;
    }
    return matches;
}

// As in FFmpeg, samples beyond an edge are the edge's, and an enlargement's first pixels go without
// their furthest one.
static struct kernel kernel_create(int samples, double full_size, double offset, int size)
{
    double step = samples / full_size, spread = fmax(step, 1);
    int span = step == 1 && offset == floor(offset) ? 1 : (int)ceil(4 * spread);
    struct kernel kernel = {MIN(span, samples), g_new(int, size), NULL};
    kernel.weights = g_new0(float, kernel.count *(size_t)size);
    for (int i = 0; i < size; i++) {
        double center = (offset + i + 0.5) * step - 0.5, total = 0;
        int start = (int)floor(center - span / 2.0) + 1;
        int first = kernel.firsts[i] = CLAMP(start, 0, samples - kernel.count);
        float *weights = kernel.weights + (size_t)i * kernel.count;
        for (int at = step < 1 ? MAX(start, (int)(center - 1.5)) : start; at < start + span; at++) {
            double weight = cubic(fabs(at - center) / spread);
            weights[CLAMP(at, 0, samples - 1) - first] += (float)weight;
            total += weight;
        }
        for (int k = 0; k < kernel.count; k++)
            weights[k] *= (float)(1 / total);
    }
    return kernel;
}

static void kernel_destroy(struct kernel *kernel)
{
    g_free(kernel->firsts);
    g_free(kernel->weights);
}

// The strips begin with sample number `origin`.
static inline __attribute__((always_inline)) struct strip
filter(const struct kernel *kernel, int index, const struct strip *strips, int origin)
{
    const float *weights = kernel->weights + (size_t)index * kernel->count;
    strips += kernel->firsts[index] - origin;
    struct strip sum;
#pragma GCC unroll 4
    for (int q = 0; q < QUADS; q++)
        sum.quads[q] = weights[0] * strips[0].quads[q];
    for (int k = 1; k < kernel->count; k++)
#pragma GCC unroll 4
        for (int q = 0; q < QUADS; q++)
            sum.quads[q] += weights[k] * strips[k].quads[q];
    return sum;
}

static void transpose(const struct strip *restrict from, struct strip *restrict to)
{
    for (int p = 0; p < QUADS; p++, from += LANES)
#pragma GCC unroll 4
        for (int q = 0; q < QUADS; q++) {
            lanes a = from[0].quads[q], b = from[1].quads[q];
            lanes c = from[2].quads[q], d = from[3].quads[q];
            lanes ab_low = __builtin_shufflevector(a, b, 0, 4, 1, 5);
            lanes ab_high = __builtin_shufflevector(a, b, 2, 6, 3, 7);
            lanes cd_low = __builtin_shufflevector(c, d, 0, 4, 1, 5);
            lanes cd_high = __builtin_shufflevector(c, d, 2, 6, 3, 7);
            to[LANES * q].quads[p] = __builtin_shufflevector(ab_low, cd_low, 0, 1, 4, 5);
            to[LANES * q + 1].quads[p] = __builtin_shufflevector(ab_low, cd_low, 2, 3, 6, 7);
            to[LANES * q + 2].quads[p] = __builtin_shufflevector(ab_high, cd_high, 0, 1, 4, 5);
            to[LANES * q + 3].quads[p] = __builtin_shufflevector(ab_high, cd_high, 2, 3, 6, 7);
        }
}

static inline void widen(shorts samples, lanes *quads)
{
    const shorts zero = {0};
    shorts low = __builtin_shufflevector(samples, zero, 0, 8, 1, 9, 2, 10, 3, 11);
    shorts high = __builtin_shufflevector(samples, zero, 4, 12, 5, 13, 6, 14, 7, 15);
    quads[0] = __builtin_convertvector((int_lanes)low, lanes);
    quads[1] = __builtin_convertvector((int_lanes)high, lanes);
}

static inline void load(const uint8_t *samples, bool is_deep, struct strip *strip)
{
    shorts low, high;
    if (is_deep) {
        memcpy(&low, samples, sizeof low);
        memcpy(&high, samples + sizeof low, sizeof high);
    } else {
        bytes all, zero = {0};
        memcpy(&all, samples, sizeof all);
        low = (shorts)__builtin_shufflevector(all, zero, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21,
                                              6, 22, 7, 23);
        high = (shorts)__builtin_shufflevector(all, zero, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13,
                                               29, 14, 30, 15, 31);
    }
    widen(low, strip->quads);
    widen(high, strip->quads + 2);
}

// Gives the band's columns, from the first that is needed, each as a strip.
static void filter_down(const struct rendering *r, int plane, int top, struct strip *rows,
                        struct strip *columns)
{
    const struct kernel *across = &r->across[plane > 0], *down = &r->down[plane > 0];
    int last = MIN(top + SIDE, r->image->height) - 1, origin = down->firsts[top];
    int row_count = down->firsts[last] + down->count - origin;
    int right = across->firsts[r->image->width - 1] + across->count;
    ptrdiff_t stride = r->frame->linesize[plane];
    for (int x = across->firsts[0]; x < right; x += SIDE, columns += SIDE) {
        const uint8_t *from = r->frame->data[plane] + origin * stride + (x << r->is_deep);
        uint8_t padded[2 * SIDE] = {0};
        int left_over = r->widths[plane] - x;
        for (int y = 0; y < row_count; y++, from += stride)
            load(left_over < SIDE ? memcpy(padded, from, left_over << r->is_deep) : from,
                 r->is_deep, &rows[y]);
        struct strip block[SIDE];
        for (int y = 0; y < SIDE; y++)
            block[y] = filter(down, MIN(top + y, last), rows, origin);
        transpose(block, columns);
    }
}

// `most` is one less than a power of two.
static inline int_lanes level_of(lanes value, int most)
{
    int_lanes level = __builtin_convertvector(value, int_lanes);
    return ((level & ~(level >> 31)) | (level > most)) & most;
}

// A column of the band. Its pixels' bits are kept in floats, to be turned as samples are. Those of
// 16 bits take a second strip, for blue and alpha.
static void convert_column(const struct rendering *r, struct strip *const columns[PLANES], int x,
                           struct strip *pixels, struct strip *second)
{
    struct strip y = filter(&r->across[0], x, columns[0], r->across[0].firsts[0]);
    struct strip u = filter(&r->across[1], x, columns[1], r->across[1].firsts[0]);
    struct strip v = filter(&r->across[1], x, columns[2], r->across[1].firsts[0]);
    int most = r->tables ? UINT16_MAX : UINT8_MAX;
#pragma GCC unroll 4
    for (int q = 0; q < QUADS; q++) {
        lanes luma = (y.quads[q] - r->black) * r->luma + 0.5F;
        lanes cb = u.quads[q] - r->grey, cr = v.quads[q] - r->grey;
        word_lanes red = (word_lanes)level_of(luma + cr * r->red_v, most);
        word_lanes green = (word_lanes)level_of(luma - cb * r->green_u - cr * r->green_v, most);
        word_lanes blue = (word_lanes)level_of(luma + cb * r->blue_u, most);
        if (r->tables) {
            pixels->quads[q] = (lanes)(red | green << 16);
            second->quads[q] = (lanes)(blue | 0xffff0000);
        } else {
            pixels->quads[q] = (lanes)(red | green << 8 | blue << 16 | 0xff000000);
        }
    }
}

static void store_toned(const struct cicp_tables *tables, const struct strip *first,
                        const struct strip *second, uint8_t *to, int count)
{
    struct strip deep[2];
#pragma GCC unroll 4
    for (int q = 0; q < QUADS; q++) {
        lanes *quads = deep[q / 2].quads + q % 2 * 2;
        quads[0] = __builtin_shufflevector(first->quads[q], second->quads[q], 0, 4, 1, 5);
        quads[1] = __builtin_shufflevector(first->quads[q], second->quads[q], 2, 6, 3, 7);
    }
    uint16_t samples[4 * SIDE];
    memcpy(samples, deep, sizeof samples);
    cicp_convert(tables, samples, to, count);
}

static void filter_across(const struct rendering *r, struct strip *const columns[PLANES], int top)
{
    const struct image *image = r->image;
    for (int left = 0; left < image->width; left += SIDE) {
        struct strip turned[2][SIDE], upright[2][SIDE];
        int count = MIN(SIDE, image->width - left);
        for (int x = 0; x < SIDE; x++)
            convert_column(r, columns, left + MIN(x, count - 1), &turned[0][x], &turned[1][x]);
        transpose(turned[0], upright[0]);
        if (r->tables)
            transpose(turned[1], upright[1]);
        for (int y = 0; y < MIN(SIDE, image->height - top); y++) {
            uint8_t *to = image->pixels + ((size_t)(top + y) * image->width + left) * 4;
            if (r->tables)
                store_toned(r->tables, &upright[0][y], &upright[1][y], to, count);
            else if (count == SIDE)
                memcpy(to, &upright[0][y], sizeof(struct strip));
            else
                memcpy(to, &upright[0][y], (size_t)count * 4);
        }
    }
}

static void render_rows(void *context, size_t begin, size_t end)
{
    const struct rendering *r = context;
    struct strip *rows = g_new(struct strip, r->frame->height), *columns[PLANES];
    for (int plane = 0; plane < PLANES; plane++)
        columns[plane] = g_new(struct strip, r->widths[plane] + SIDE);
    for (int top = (int)begin; top < (int)end; top += SIDE) {
        for (int plane = 0; plane < PLANES; plane++)
            filter_down(r, plane, top, rows, columns[plane]);
        filter_across(r, columns, top);
    }
    for (int plane = 0; plane < PLANES; plane++)
        g_free(columns[plane]);
    g_free(rows);
}

// FFmpeg's coefficients have 16 bits of fraction, and are for the limited range.
static void set_matrix(struct rendering *r, int depth)
{
    const int *matrix = sws_getCoefficients(r->frame->colorspace);
    bool is_full = r->frame->color_range == AVCOL_RANGE_JPEG;
    int step = 1 << (depth - 8);
    double gain = (r->tables ? 257.0 : 1.0) / step;
    double chroma = gain / 65536 * (is_full ? 224 / 255.0 : 1);
    r->black = (float)(is_full ? 0 : 16 * step);
    r->grey = (float)(128 * step);
    r->luma = (float)(gain * (is_full ? 1 : 255 / 219.0));
    r->red_v = (float)(matrix[0] * chroma);
    r->blue_u = (float)(matrix[1] * chroma);
    r->green_u = (float)(matrix[2] * chroma);
    r->green_v = (float)(matrix[3] * chroma);
}

bool footage_planes_render(const AVFrame *frame, const struct cicp_tables *tables, struct view view,
                           int threads, struct image *image, struct error *error)
{
    if (!image_allocate(image, view.width, view.height, error))
        return false;
    const AVPixFmtDescriptor *format = av_pix_fmt_desc_get(frame->format);
    struct rendering r = {frame, tables, image, .is_deep = format->comp[0].depth > 8};
    set_matrix(&r, format->comp[0].depth);
    for (int i = 0; i < 2; i++) {
        int height = AV_CEIL_RSHIFT(frame->height, i * format->log2_chroma_h);
        r.widths[i] = r.widths[2] = AV_CEIL_RSHIFT(frame->width, i * format->log2_chroma_w);
        r.across[i] = kernel_create(r.widths[i], view.full_width, view.left, view.width);
        r.down[i] = kernel_create(height, view.full_height, view.top, view.height);
    }
    parallel_for(threads, view.height, BANDS_A_TASK * SIDE, render_rows, &r);
    for (int i = 0; i < 2; i++) {
        kernel_destroy(&r.across[i]);
        kernel_destroy(&r.down[i]);
    }
    return true;
}
