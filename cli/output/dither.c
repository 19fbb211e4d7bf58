#include "cli/output/dither.h"

#include "cli/output/swatches.h"

#include <glib.h>
#include <stdatomic.h>

enum { TAG_BITS = 2, CACHE_BITS = 24 - TAG_BITS, SHARES = 64 };
#define GRAIN_COST 0.1F // of the dither's variance, beside the squared error of its mean

// Small enough to be read and written in one step.
struct mixture {
    uint8_t tag; // which of the colours that share its place in the cache, from 1; or 0 for none
    uint8_t near, far;
    uint8_t share; // of `far`, out of SHARES
};

struct dither {
    struct swatches swatches;
    _Atomic uint32_t cache[1 << CACHE_BITS];
};
G_STATIC_ASSERT(sizeof(struct mixture) == sizeof(uint32_t));

struct dither *dither_create(const struct palette *palette)
{
    struct dither *dither = g_new0(struct dither, 1);
    for (const uint32_t *color = palette->colors; color < palette->colors + palette->count; color++)
        swatches_add(&dither->swatches,
                     (float[]){(uint8_t)(*color >> 16), (uint8_t)(*color >> 8), (uint8_t)*color});
    return dither;
}

void dither_destroy(struct dither *dither)
{
    g_free(dither);
}

static struct mixture best_mixture(const struct swatches *swatches, const uint8_t *pixel)
{
    const float wanted[3] = {pixel[0], pixel[1], pixel[2]};
    struct mixture best = {.near = (uint8_t)swatches_nearest(swatches, wanted)};
    float near[3], miss[3], best_gain = 0;
    for (int c = 0; c < 3; c++) {
        near[c] = swatches->channels[c][best.near / SWATCH_LANES][best.near % SWATCH_LANES];
        miss[c] = wanted[c] - near[c];
    }
    for (int i = 0; SWATCH_LANES * i < swatches->count; i++) {
        swatch_lanes r = swatches->channels[0][i] - near[0], g = swatches->channels[1][i] - near[1];
        swatch_lanes b = swatches->channels[2][i] - near[2];
        // A share s of a colour at squared distance d changes the cost by
        // s * s * d - 2 * s * along + GRAIN_COST * s * (1 - s) * d, which is least here.
        swatch_lanes distance = r * r + g * g + b * b;
        swatch_lanes pull = miss[0] * r + miss[1] * g + miss[2] * b - GRAIN_COST / 2 * distance;
        swatch_lanes share = pull / ((1 - GRAIN_COST) * distance), gain = share * pull;
        union {
            swatch_numbers lanes;
            uint64_t halves[2];
        } better = {(pull > 0) & (gain > best_gain)};
        for (int lane = 0; (better.halves[0] | better.halves[1]) && lane < SWATCH_LANES; lane++) {
            if (!better.lanes[lane] || gain[lane] <= best_gain)
                continue;
            best_gain = gain[lane];
            best.far = (uint8_t)(SWATCH_LANES * i + lane);
            best.share = (uint8_t)(share[lane] * SHARES);
        }
    }
    return best;
}

// Like colours lie close in the cache, and those that share a place are far apart.
static struct mixture mixture_for(struct dither *dither, const uint8_t *pixel)
{
    uint8_t tag = (uint8_t)(1 + (pixel[0] >> (8 - TAG_BITS)));
    uint32_t place = (pixel[0] << 16 | pixel[1] << 8 | pixel[2]) % (1 << CACHE_BITS);
    union {
        uint32_t bits;
        struct mixture mixture;
    } cached = {atomic_load_explicit(&dither->cache[place], memory_order_relaxed)};
    if (cached.mixture.tag != tag) {
        cached.mixture = best_mixture(&dither->swatches, pixel);
        cached.mixture.tag = tag;
        atomic_store_explicit(&dither->cache[place], cached.bits, memory_order_relaxed);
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
