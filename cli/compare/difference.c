#include "cli/compare/difference.h"

#include "cli/compare/ssim.h"

#include <glib.h>
#include <math.h>

enum {
    DEEP_LEVEL = 257,  // 16-bit steps in an 8-bit level
    RUN = 32,          // pixels; the compiler vectorises a loop of a fixed length
    COUNTED_RUN = 128, // few enough to count in a byte
};

static inline uint64_t measure_run(const uint8_t *a, const uint8_t *b, size_t width,
                                   uint8_t *restrict errors)
{
    uint8_t steps[RUN * 4] = {0};
    uint32_t squares = 0;
    for (size_t i = 0; i < width * 4; i++) {
        steps[i] = (uint8_t)(MAX(a[i], b[i]) - MIN(a[i], b[i]));
        squares += (uint16_t)(steps[i] * steps[i]);
    }
    for (size_t x = 0; x < width; x++) {
        uint8_t first = MAX(steps[x * 4], steps[x * 4 + 1]),
                second = MAX(steps[x * 4 + 2], steps[x * 4 + 3]);
        errors[x] = MAX(first, second);
    }
    return squares;
}

// Both fill in a row's errors, and give the sum of its squared differences.
static uint64_t measure_row(const uint8_t *a, const uint8_t *b, size_t width, uint8_t *errors)
{
    uint64_t squares = 0;
    size_t x = 0;
    for (; x + RUN <= width; x += RUN)
        squares += measure_run(a + x * 4, b + x * 4, RUN, errors + x);
    return squares + measure_run(a + x * 4, b + x * 4, width - x, errors + x);
}

static uint64_t measure_deep_row(const uint16_t *a, const uint16_t *b, size_t width,
                                 uint8_t *errors)
{
    uint64_t squares = 0;
    for (size_t i = 0; i < width * 4; i++) {
        uint64_t step = abs(a[i] - b[i]);
        squares += step * step;
        errors[i / 4] = (uint8_t)MAX(errors[i / 4], (step + DEEP_LEVEL - 1) / DEEP_LEVEL);
    }
    return squares;
}

static inline void count_run(const uint8_t *errors, int count, uint8_t tolerance, uint8_t *largest,
                             struct difference *d)
{
    uint8_t changed = 0, over_tolerance = 0, most = *largest;
    for (int x = 0; x < count; x++) {
        changed = (uint8_t)(changed + (errors[x] > 0));
        over_tolerance = (uint8_t)(over_tolerance + (errors[x] > tolerance));
        most = MAX(most, errors[x]);
    }
    d->changed += changed;
    d->over_tolerance += over_tolerance;
    *largest = most;
}

// The row must have an error.
static void count_row(const uint8_t *errors, int width, int y, int tolerance, struct difference *d)
{
    int left = 0, right = width - 1;
    while (errors[left] == 0)
        left++;
    while (errors[right] == 0)
        right--;
    d->top = d->changed ? d->top : y;
    d->bottom = y;
    d->left = d->changed ? MIN(d->left, left) : left;
    d->right = MAX(d->right, right);

    uint8_t largest = 0;
    int x = left;
    for (; x + COUNTED_RUN <= right; x += COUNTED_RUN)
        count_run(errors + x, COUNTED_RUN, (uint8_t)tolerance, &largest, d);
    count_run(errors + x, right + 1 - x, (uint8_t)tolerance, &largest, d);
    if (largest > d->largest) {
        d->largest = largest;
        d->x = (int)((const uint8_t *)memchr(errors, largest, width) - errors);
        d->y = y;
    }
}

static bool is_opaque(const struct image *image)
{
    size_t size = (size_t)image->width * image->height * 4;
    uint8_t common[RUN];
    memset(common, UINT8_MAX, RUN);
    size_t at = 0;
    for (; at + RUN <= size; at += RUN)
        for (size_t i = 0; i < RUN; i++)
            common[i] &= image->pixels[at + i];
    for (; at < size; at++)
        common[at % RUN] &= image->pixels[at];
    for (size_t i = 7; i < RUN; i += 4)
        common[3] &= common[i];
    return common[3] == UINT8_MAX;
}

uint8_t *difference_measure(const struct source_frame frames[2], int tolerance,
                            struct difference *d)
{
    const struct image *a = &frames[0].image, *b = &frames[1].image;
    size_t width = a->width, count = width * a->height;
    bool deep = frames[0].deep && frames[1].deep;
    *d = (struct difference){.depth = deep ? 16 : 8, .psnr = INFINITY, .ssim = 1};
    if (deep ? memcmp(frames[0].deep, frames[1].deep, count * 8) == 0
             : memcmp(a->pixels, b->pixels, count * 4) == 0)
        return NULL;

    uint8_t *errors = g_malloc0(count);
    double squares = 0;
    for (int y = 0; y < a->height; y++) {
        size_t start = y * width * 4;
        uint8_t *row = errors + y * width;
        uint64_t sum = 0;
        if (deep)
            sum = measure_deep_row(frames[0].deep + start, frames[1].deep + start, width, row);
        else if (memcmp(a->pixels + start, b->pixels + start, width * 4) != 0)
            sum = measure_row(a->pixels + start, b->pixels + start, width, row);
        if (sum > 0)
            count_row(row, a->width, y, tolerance, d);
        squares += (double)sum;
    }

    for (int side = 0; side < 2; side++)
        for (size_t channel = 0, i = (d->y * width + d->x) * 4; channel < 4; channel++, i++)
            d->values[side][channel] = deep ? frames[side].deep[i] : frames[side].image.pixels[i];

    int channels = is_opaque(a) && is_opaque(b) ? 3 : 4;
    double peak = deep ? UINT16_MAX : UINT8_MAX;
    d->psnr = 10 * log10(peak * peak * (double)count * channels / squares);
    d->ssim = 1 - ssim_loss(a, b, d) / channels;
    return errors;
}
