// Separable resampling: down the columns first, where the work is the same for a whole row and so
// runs in vector registers, and then along the rows.
#include "cli/media/image.h"
#include "gles/base/maths.h"
#include "gles/base/parallel.h"

#include <glib.h>
#include <math.h>

enum {
    WEIGHT_ONE = 1 << 14,
    OPAQUE = 255 * 255 / 2, // samples are colour times alpha, halved to fit 16 signed bits
    BAND_ROWS = 16,         // of the result, made together so that they share premultiplied samples
    CHUNK = 64,             // pixels summed at a time
};

struct filter {
    double radius;
    double (*weight)(double distance);
};

// For each pixel of the result along one axis, the source pixels that it is made from.
struct taps {
    int *first, *count;
    int16_t *weights; // `stride` for each pixel; they add up to WEIGHT_ONE
    size_t stride;
};

struct scaling {
    const struct image *source;
    struct image *scaled;
    struct taps columns, rows;
};

static double lanczos(double x)
{
    if (x == 0)
        return 1;
    return x < 3 ? 3 * maths_sin(180 * x) * maths_sin(60 * x) / (M_PI * M_PI * x * x) : 0;
}

static double catmull_rom(double x)
{
    if (x < 1)
        return (1.5 * x - 2.5) * x * x + 1;
    return x < 2 ? ((2.5 - 0.5 * x) * x - 4) * x + 2 : 0;
}

// Lanczos is the sharper, but its outer lobes would put a faint ring around a cut-out.
static struct filter choose_filter(const struct image *image)
{
    uint8_t alpha = 255;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++)
        alpha &= image->pixels[i * 4 + 3];
    return alpha == 255 ? (struct filter){3, lanczos} : (struct filter){2, catmull_rom};
}

static struct taps taps_create(struct filter filter, int source_size, double full_size,
                               double offset, int size)
{
    double step = source_size / full_size;
    double spread = fmax(step, 1), reach = filter.radius * spread;
    struct taps taps = {.stride = (size_t)fmin(2 * reach + 2, source_size)};
    taps.first = g_new(int, size);
    taps.count = g_new(int, size);
    taps.weights = g_new(int16_t, taps.stride * size);
    double *sums = g_new0(double, taps.stride);
    for (int i = 0; i < size; i++) {
        double center = (offset + i + 0.5) * step - 0.5;
        int first = taps.first[i] = (int)fmax(0, ceil(center - reach));
        int count = taps.count[i] = (int)fmin(source_size - 1, floor(center + reach)) - first + 1;
        double total = 0;
        for (int k = 0; k < count; k++)
            sums[k] = total += filter.weight(fabs(first + k - center) / spread);
        // Rounding the running sum, not each weight, keeps flat colour exact.
        long given = 0;
        for (int k = 0; k < count; k++) {
            long due = lround(sums[k] / total * WEIGHT_ONE);
            taps.weights[i * taps.stride + k] = (int16_t)(due - given);
            given = due;
        }
    }
    g_free(sums);
    return taps;
}

static void taps_destroy(struct taps *taps)
{
    g_free(taps->first);
    g_free(taps->count);
    g_free(taps->weights);
}

static void premultiply(const uint8_t *restrict pixels, int16_t *restrict samples)
{
    uint8_t factors[CHUNK * 4];
    for (int i = 0; i < CHUNK; i++) {
        uint32_t pixel;
        memcpy(&pixel, pixels + i * 4, 4);
        uint32_t alpha = GUINT32_FROM_LE(pixel) >> 24;
        uint32_t spread = GUINT32_TO_LE(alpha | alpha << 8 | alpha << 16 | 0xff000000);
        memcpy(factors + i * 4, &spread, 4);
    }
    for (int i = 0; i < CHUNK * 4; i++)
        samples[i] = (int16_t)((uint16_t)(pixels[i] * factors[i]) >> 1);
}

static void accumulate(const int16_t *restrict samples, int16_t weight, int32_t *restrict sums)
{
    for (int i = 0; i < CHUNK * 4; i++)
        sums[i] += samples[i] * weight;
}

// Adds up one chunk of columns for the rows from `begin` to `end` of the result.
static void sum_columns(const struct scaling *scaling, int column, size_t begin, size_t end,
                        int32_t *sums, size_t stride)
{
    const struct image *source = scaling->source;
    const struct taps *rows = &scaling->rows;
    uint8_t pixels[CHUNK * 4] = {0};
    int16_t samples[CHUNK * 4];
    size_t bytes = (size_t)MIN(CHUNK, source->width - column) * 4;
    for (int y = rows->first[begin]; y < rows->first[end - 1] + rows->count[end - 1]; y++) {
        memcpy(pixels, source->pixels + ((size_t)y * source->width + column) * 4, bytes);
        premultiply(pixels, samples);
        for (size_t row = begin; row < end; row++) {
            int k = y - rows->first[row];
            if (k >= 0 && k < rows->count[row])
                accumulate(samples, rows->weights[row * rows->stride + k],
                           sums + (row - begin) * stride);
        }
    }
}

static void store_pixel(const int64_t sum[4], uint8_t *pixel)
{
    const int64_t opaque = (int64_t)OPAQUE * WEIGHT_ONE * WEIGHT_ONE;
    int64_t alpha = (sum[3] * 255 + opaque / 2) / opaque;
    if (alpha <= 0)
        return;
    for (int c = 0; c < 3; c++) {
        int64_t scaled = sum[c] * 255 + sum[3] / 2;
        // The same quotient either way, but dividing by a constant is several times faster.
        int64_t level = sum[3] == opaque ? scaled / opaque : scaled / sum[3];
        pixel[c] = (uint8_t)CLAMP(level, 0, 255);
    }
    pixel[3] = (uint8_t)MIN(alpha, 255);
}

static void sum_row(const struct taps *columns, int width, const int32_t *sums, uint8_t *pixels)
{
    for (int x = 0; x < width; x++) {
        const int32_t *sample = sums + (size_t)(columns->first[x] - columns->first[0]) * 4;
        const int16_t *weights = columns->weights + x * columns->stride;
        int64_t red = 0, green = 0, blue = 0, alpha = 0;
        for (int k = 0; k < columns->count[x]; k++, sample += 4) {
            int64_t weight = weights[k];
            red += weight * sample[0];
            green += weight * sample[1];
            blue += weight * sample[2];
            alpha += weight * sample[3];
        }
        store_pixel((int64_t[]){red, green, blue, alpha}, pixels + (size_t)x * 4);
    }
}

static void scale_band(void *context, size_t begin, size_t end)
{
    const struct scaling *scaling = context;
    const struct taps *columns = &scaling->columns;
    int width = scaling->scaled->width;
    int left = columns->first[0], right = columns->first[width - 1] + columns->count[width - 1];
    size_t stride = (size_t)(right - left + CHUNK) * 4;
    int32_t *sums = g_new0(int32_t, stride * (end - begin));
    for (int column = left; column < right; column += CHUNK)
        sum_columns(scaling, column, begin, end, sums + (size_t)(column - left) * 4, stride);
    for (size_t row = begin; row < end; row++)
        sum_row(columns, width, sums + (row - begin) * stride,
                scaling->scaled->pixels + row * width * 4);
    g_free(sums);
}

bool image_scale(const struct image *source, struct view view, int threads, struct image *scaled,
                 struct error *error)
{
    if (!image_allocate(scaled, view.width, view.height, error))
        return false;
    if (view.full_width == source->width && view.full_height == source->height &&
        view.left == floor(view.left) && view.top == floor(view.top)) {
        for (size_t y = 0; y < (size_t)view.height; y++)
            memcpy(scaled->pixels + y * view.width * 4,
                   source->pixels +
                       (((size_t)view.top + y) * source->width + (size_t)view.left) * 4,
                   (size_t)view.width * 4);
        return true;
    }
    struct filter filter = choose_filter(source);
    struct scaling scaling = {
        .source = source,
        .scaled = scaled,
        .columns = taps_create(filter, source->width, view.full_width, view.left, view.width),
        .rows = taps_create(filter, source->height, view.full_height, view.top, view.height),
    };
    parallel_for(threads, view.height, BAND_ROWS, scale_band, &scaling);
    taps_destroy(&scaling.columns);
    taps_destroy(&scaling.rows);
    return true;
}
