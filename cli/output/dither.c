#include "cli/output/dither.h"

#include <float.h>
#include <glib.h>
#include <stdatomic.h>

enum { CACHE_BITS = 20, SHARES = 64 };
#define GRAIN_COST 0.1F // of the dither's variance, beside the squared error of its mean

// Small enough to be read and written in one step.
struct mixture {
    uint32_t color; // 0x01RRGGBB; 0 where the cache is empty
    uint8_t near, far;
    uint16_t share; // of `far`, out of SHARES
};

struct dither {
    float colors[PALETTE_SIZE][3];
    int count;
    _Atomic uint64_t cache[1 << CACHE_BITS];
};
G_STATIC_ASSERT(sizeof(struct mixture) == sizeof(uint64_t));

struct dither *dither_create(const struct palette *palette)
{
    struct dither *dither = g_new0(struct dither, 1);
    dither->count = palette->count;
    for (int i = 0; i < palette->count; i++)
        for (int c = 0; c < 3; c++)
            dither->colors[i][c] = (float)(palette->colors[i] >> (16 - 8 * c) & 255);
    return dither;
}

void dither_destroy(struct dither *dither)
{
    g_free(dither);
}

// (a - origin) . (b - origin)
static float dot_from(const float origin[3], const float a[3], const float b[3])
{
    return (a[0] - origin[0]) * (b[0] - origin[0]) + (a[1] - origin[1]) * (b[1] - origin[1]) +
           (a[2] - origin[2]) * (b[2] - origin[2]);
}

static struct mixture best_mixture(const struct dither *dither, const uint8_t *pixel)
{
    const float wanted[3] = {pixel[0], pixel[1], pixel[2]};
    struct mixture best = {0};
    float least = FLT_MAX;
    for (int i = 0; i < dither->count; i++) {
        float distance = dot_from(wanted, dither->colors[i], dither->colors[i]);
        if (distance < least) {
            least = distance;
            best.near = (uint8_t)i;
        }
    }

    const float *near = dither->colors[best.near];
    float best_gain = 0;
    for (int i = 0; i < dither->count; i++) {
        // A share s of a colour at squared distance d changes the cost by
        // s * s * d - 2 * s * along + GRAIN_COST * s * (1 - s) * d, which is least here.
        float distance = dot_from(near, dither->colors[i], dither->colors[i]);
        float pull = dot_from(near, wanted, dither->colors[i]) - GRAIN_COST / 2 * distance;
        if (pull <= 0)
            continue;
        float share = pull / ((1 - GRAIN_COST) * distance);
        if (share * pull > best_gain) {
            best_gain = share * pull;
            best.far = (uint8_t)i;
            best.share = (uint16_t)(share * SHARES);
        }
    }
    return best;
}

static struct mixture mixture_for(struct dither *dither, const uint8_t *pixel)
{
    uint32_t color = 1U << 24 | pixel[0] << 16 | pixel[1] << 8 | pixel[2];
    _Atomic uint64_t *slot = &dither->cache[color * 0x9e3779b1U >> (32 - CACHE_BITS)];
    union {
        uint64_t bits;
        struct mixture mixture;
    } cached = {atomic_load_explicit(slot, memory_order_relaxed)};
    if (cached.mixture.color != color) {
        cached.mixture = best_mixture(dither, pixel);
        cached.mixture.color = color;
        atomic_store_explicit(slot, cached.bits, memory_order_relaxed);
    }
    return cached.mixture;
}

// Bayer's 8x8 matrix.
static int threshold_at(int x, int y)
{
    int threshold = 0;
    for (int bit = 0; bit < 3; bit++)
        threshold = threshold << 2 | ((x ^ y) >> bit & 1) << 1 | (y >> bit & 1);
    return threshold;
}

void dither_row(struct dither *dither, const uint8_t *pixels, int width, int y, uint8_t *entries)
{
    int thresholds[8];
    for (int x = 0; x < 8; x++)
        thresholds[x] = threshold_at(x, y);
    for (int x = 0; x < width; x++) {
        struct mixture mixture = mixture_for(dither, pixels + 3 * x);
        entries[x] = thresholds[x % 8] < mixture.share ? mixture.far : mixture.near;
    }
}
