// Written in the sum s = a + b and the difference d = a - b, each of SSIM's two factors has the
// form (S - D + c) / (S + D + c), where S and D are the squared means of s and d, or their
// variances. A window with no difference then loses exactly nothing, and window sums are integers
// below 2^24, which floats add and subtract exactly.
#include "cli/compare/ssim.h"

#include <glib.h>
#include <libavutil/intreadwrite.h>

enum { WINDOW = 7 };

typedef uint8_t bytes __attribute__((vector_size(16)));
typedef float channels __attribute__((vector_size(16)));
typedef int32_t whole_channels __attribute__((vector_size(16)));

struct moments {
    channels s, d, ss, dd;
};

static inline channels load(const uint8_t *pixel)
{
    bytes wide = (bytes)(whole_channels){(int32_t)AV_RN32(pixel)};
    for (int doubling = 0; doubling < 2; doubling++)
        wide = __builtin_shufflevector(wide, (bytes){0}, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21,
                                       6, 22, 7, 23);
    return __builtin_convertvector((whole_channels)wide, channels);
}

static inline struct moments moments_of(const uint8_t *a, const uint8_t *b)
{
    channels s = load(a) + load(b), d = load(a) - load(b);
    return (struct moments){s, d, s * s, d * d};
}

static inline struct moments plus(struct moments a, struct moments b)
{
    return (struct moments){a.s + b.s, a.d + b.d, a.ss + b.ss, a.dd + b.dd};
}

static inline struct moments minus(struct moments a, struct moments b)
{
    return (struct moments){a.s - b.s, a.d - b.d, a.ss - b.ss, a.dd - b.dd};
}

// The loss of each window along a row of column sums.
static double row_loss(const struct moments *columns, int count, int width, int height)
{
    float n = (float)(width * height);
    float c1 = 2 * (0.01f * 255) * (0.01f * 255) * n * n;
    float c2 = 2 * (0.03f * 255) * (0.03f * 255) * n * MAX(n - 1, 1);

    struct moments window = {0};
    for (int x = 0; x < width - 1; x++)
        window = plus(window, columns[x]);
    channels loss = {0};
    for (int x = 0; x + width <= count; x++) {
        window = plus(window, columns[x + width - 1]);
        channels mean_s = window.s * window.s, mean_d = window.d * window.d;
        channels spread_s = n * window.ss - mean_s, spread_d = n * window.dd - mean_d;
        channels light = mean_s + mean_d + c1, structure = spread_s + spread_d + c2;
        loss += 2 * (mean_d * structure + spread_d * (light - 2 * mean_d)) / (light * structure);
        window = minus(window, columns[x]);
    }
    return (double)loss[0] + loss[1] + loss[2] + loss[3];
}

double ssim_loss(const struct image *a, const struct image *b, const struct difference *bounds)
{
    int width = MIN(WINDOW, a->width), height = MIN(WINDOW, a->height);
    int left = MAX(bounds->left - width + 1, 0), right = MIN(bounds->right + width, a->width);
    int top = MAX(bounds->top - height + 1, 0), bottom = MIN(bounds->bottom + height, a->height);
    int count = right - left;

    struct moments *columns = g_new0(struct moments, count);
    size_t stride = (size_t)a->width * 4, behind = stride * height;
    double loss = 0;
    for (int y = top; y < bottom; y++) {
        const uint8_t *p = a->pixels + y * stride + left * 4,
                      *q = b->pixels + y * stride + left * 4;
        bool full = y - top >= height;
        for (int x = 0; x < count; x++, p += 4, q += 4) {
            struct moments column = plus(columns[x], moments_of(p, q));
            columns[x] = full ? minus(column, moments_of(p - behind, q - behind)) : column;
        }
        if (y - top >= height - 1)
            loss += row_loss(columns, count, width, height);
    }
    g_free(columns);
    return loss / ((double)(a->width - width + 1) * (a->height - height + 1));
}
