// Written in the sum s = a + b and the difference d = a - b, each of SSIM's two factors has the
// form (S - D + c) / (S + D + c), where S and D are the squared means of s and d, or their
// variances. A window with no difference then loses exactly nothing, and window sums are integers
// below 2^24, which floats hold exactly.
#include "cli/compare/ssim.h"

#include <glib.h>

// The picture is taken in upright strips of RUN samples, whose sums stay in the cache. The compiler
// vectorises a loop of a fixed length.
enum { WINDOW = 7, RUN = 992, SPAN = RUN + 32 };
G_STATIC_ASSERT(SPAN >= RUN + 4 * (WINDOW - 1));

#define INLINE static inline __attribute__((always_inline))

// Sums down each column of samples, over a window's height.
struct columns {
    int16_t s[SPAN], d[SPAN];
    int32_t ss[SPAN], dd[SPAN];
};

struct strip {
    const uint8_t *a, *b; // its first samples
    size_t stride;
    int samples, rows; // that it may read
    int width, height; // of a window
};

INLINE void slide(struct columns *restrict columns, const uint8_t *restrict a,
                  const uint8_t *restrict b, const uint8_t *restrict old_a,
                  const uint8_t *restrict old_b)
{
    for (int i = 0; i < SPAN; i++) {
        int16_t a_less = (int16_t)(a[i] - old_a[i]), a_more = (int16_t)(a[i] + old_a[i]);
        int16_t b_less = (int16_t)(b[i] - old_b[i]), b_more = (int16_t)(b[i] + old_b[i]);
        int16_t s_less = (int16_t)(a_less + b_less), d_less = (int16_t)(a_less - b_less);
        columns->s[i] = (int16_t)(columns->s[i] + s_less);
        columns->d[i] = (int16_t)(columns->d[i] + d_less);
        columns->ss[i] += s_less * (int16_t)(a_more + b_more);
        columns->dd[i] += d_less * (int16_t)(a_more - b_more);
    }
}

INLINE void add_losses(const struct columns *restrict columns, int width, int height,
                       float *restrict losses)
{
    float n = (float)(width * height);
    float c1 = 2 * (0.01f * 255) * (0.01f * 255) * n * n;
    float c2 = 2 * (0.03f * 255) * (0.03f * 255) * n * MAX(n - 1, 1);
    for (int i = 0; i < RUN; i++) {
        int16_t s = 0, d = 0;
        int32_t ss = 0, dd = 0;
#pragma GCC unroll 7
        for (int x = 0; x < width; x++) {
            s = (int16_t)(s + columns->s[i + 4 * x]);
            d = (int16_t)(d + columns->d[i + 4 * x]);
            ss += columns->ss[i + 4 * x];
            dd += columns->dd[i + 4 * x];
        }
        float mean_s = (float)s * (float)s, mean_d = (float)d * (float)d;
        float spread_s = n * (float)ss - mean_s, spread_d = n * (float)dd - mean_d;
        float light = mean_s + mean_d + c1, structure = spread_s + spread_d + c2;
        losses[i] += (mean_d * structure + spread_d * (light - 2 * mean_d)) / (light * structure);
    }
}

// The last strip's rows are too short to be read in place.
INLINE const uint8_t *row_of(const struct strip *strip, const uint8_t *first, int y,
                             uint8_t padded[SPAN])
{
    const uint8_t *row = first + y * strip->stride;
    return strip->samples < SPAN ? memcpy(padded, row, strip->samples) : row;
}

INLINE double strip_loss(const struct strip *strip)
{
    struct columns columns = {0};
    uint8_t padded[4][SPAN] = {0};
    float losses[RUN] = {0};
    for (int y = 0; y < strip->rows; y++) {
        int old = y - strip->height;
        slide(&columns, row_of(strip, strip->a, y, padded[0]),
              row_of(strip, strip->b, y, padded[1]),
              old < 0 ? padded[2] : row_of(strip, strip->a, old, padded[2]),
              old < 0 ? padded[3] : row_of(strip, strip->b, old, padded[3]));
        if (old >= -1 && strip->width == WINDOW)
            add_losses(&columns, WINDOW, strip->height, losses);
        else if (old >= -1)
            add_losses(&columns, strip->width, strip->height, losses);
    }
    double loss = 0;
    for (int i = 0; i < MIN(RUN, strip->samples - 4 * (strip->width - 1)); i++)
        loss += 2 * losses[i];
    return loss;
}

#ifdef __x86_64__
// The same sums, twice as many at a time.
__attribute__((target("avx2"))) static double wide_strip_loss(const struct strip *strip)
{
    return strip_loss(strip);
}
#endif

static double fastest_strip_loss(const struct strip *strip)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2"))
        return wide_strip_loss(strip);
#endif
    return strip_loss(strip);
}

double ssim_loss(const struct image *a, const struct image *b, const struct difference *bounds)
{
    enum { MOST_ROWS = 256 }; // whose losses floats add up well
    int width = MIN(WINDOW, a->width), height = MIN(WINDOW, a->height);
    int left = MAX(bounds->left - width + 1, 0), right = MIN(bounds->right + width, a->width);
    int top = MAX(bounds->top - height + 1, 0), bottom = MIN(bounds->bottom + height, a->height);
    size_t stride = (size_t)a->width * 4;
    double loss = 0;
    for (int y = top; y + height <= bottom; y += MOST_ROWS)
        for (int x = left; x + width <= right; x += RUN / 4) {
            size_t start = y * stride + (size_t)x * 4;
            loss += fastest_strip_loss(
                &(struct strip){a->pixels + start, b->pixels + start, stride, (right - x) * 4,
                                MIN(bottom - y, MOST_ROWS + height - 1), width, height});
        }
    return loss / ((double)(a->width - width + 1) * (a->height - height + 1));
}
