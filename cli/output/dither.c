#include "cli/output/dither.h"

#include <glib.h>
#include <math.h>
#include <stdatomic.h>

enum { TAG_BITS = 2, CACHE_BITS = 24 - TAG_BITS, GUESS_BITS = 5, SHARES = 64 };
#define GRAIN_COST 0.1F // of the dither's variance, beside the squared error of its mean

// Small enough to be read and written in one step.
struct mixture {
    uint8_t tag; // which of the colours that share its place in the cache, from 1; or 0 for none
    uint8_t near, far;
    uint8_t share; // of `far`, out of SHARES
};

// A colour of the palette, as seen from another.
struct neighbour {
    float offset[3], distance; // squared
    uint8_t entry;
};

struct dither {
    struct palette palette;
    struct neighbour neighbours[PALETTE_SIZE][PALETTE_SIZE]; // the nearest first
    uint8_t guesses[1 << 3 * GUESS_BITS];                    // the entry nearest to a coarse colour
    _Atomic uint32_t cache[1 << CACHE_BITS];
};
G_STATIC_ASSERT(sizeof(struct mixture) == sizeof(uint32_t));

static float dot(const float a[3], const float b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void offset_from(uint32_t from, uint32_t to, float offset[3])
{
    for (int c = 0; c < 3; c++)
        offset[c] = (float)((uint8_t)(to >> 8 * (2 - c)) - (uint8_t)(from >> 8 * (2 - c)));
}

static int by_distance(const void *a, const void *b)
{
    const struct neighbour *first = a, *second = b;
    int difference = (int)(first->distance - second->distance);
    return difference ? difference : first->entry - second->entry;
}

// Only a colour within twice the guess's miss can be nearer. Of equals, the first entry wins.
static uint8_t nearest_entry(const struct dither *dither, uint32_t color, uint8_t guess)
{
    float miss[3], least = 0;
    offset_from(dither->palette.colors[guess], color, miss);
    uint8_t best = guess;
    const struct neighbour *other = dither->neighbours[guess], *end = other + dither->palette.count;
    for (; other < end && other->distance <= 4 * dot(miss, miss); other++) {
        float change = other->distance - 2 * dot(miss, other->offset);
        if (change < least || (change == least && other->entry < best))
            least = change, best = other->entry;
    }
    return best;
}

struct dither *dither_create(const struct palette *palette)
{
    struct dither *dither = g_new0(struct dither, 1);
    dither->palette = *palette;
    for (int from = 0; from < palette->count; from++) {
        for (int to = 0; to < palette->count; to++) {
            struct neighbour *other = &dither->neighbours[from][to];
            offset_from(palette->colors[from], palette->colors[to], other->offset);
            other->distance = dot(other->offset, other->offset);
            other->entry = (uint8_t)to;
        }
        qsort(dither->neighbours[from], palette->count, sizeof(struct neighbour), by_distance);
    }
    uint8_t guess = 0;
    for (uint32_t i = 0; i < sizeof dither->guesses; i++) {
        uint32_t middle = (i & 0x7c00) << 9 | (i & 0x3e0) << 6 | (i & 0x1f) << 3 | 0x040404;
        dither->guesses[i] = guess = nearest_entry(dither, middle, guess);
    }
    return dither;
}

void dither_destroy(struct dither *dither)
{
    g_free(dither);
}

// The squared distance from which even a colour in just the miss's direction gains less than this.
static float reach_beyond(const float miss[3], float gain)
{
    float spare = sqrtf(dot(miss, miss)) - sqrtf((1 - GRAIN_COST) * gain);
    float length = spare * (2 / GRAIN_COST) + 1; // with room for rounding
    return length * length;
}

static struct mixture best_mixture(const struct dither *dither, uint32_t color)
{
    uint8_t guess =
        dither->guesses[(color >> 9 & 0x7c00) | (color >> 6 & 0x3e0) | (color >> 3 & 0x1f)];
    struct mixture best = {.near = nearest_entry(dither, color, guess)};
    float miss[3], best_gain = 0;
    offset_from(dither->palette.colors[best.near], color, miss);
    const struct neighbour *other = dither->neighbours[best.near];
    const struct neighbour *end = other + dither->palette.count;
    for (float reach = reach_beyond(miss, 0); other < end && other->distance < reach; other++) {
        // A share s of a colour at squared distance d changes the cost by
        // s * s * d - 2 * s * along + GRAIN_COST * s * (1 - s) * d, which is least here.
        float pull = dot(miss, other->offset) - GRAIN_COST / 2 * other->distance;
        if (pull <= 0)
            continue;
        float share = pull / ((1 - GRAIN_COST) * other->distance), gain = share * pull;
        if (gain > best_gain || (gain == best_gain && other->entry < best.far)) {
            best_gain = gain;
            best.far = other->entry;
            best.share = (uint8_t)(share * SHARES);
            reach = reach_beyond(miss, gain);
        }
    }
    return best;
}

// Like colours lie close in the cache, and those that share a place are far apart.
static struct mixture mixture_for(struct dither *dither, const uint8_t *pixel)
{
    uint8_t tag = (uint8_t)(1 + (pixel[0] >> (8 - TAG_BITS)));
    uint32_t color = pixel[0] << 16 | pixel[1] << 8 | pixel[2], place = color % (1 << CACHE_BITS);
    union {
        uint32_t bits;
        struct mixture mixture;
    } cached = {atomic_load_explicit(&dither->cache[place], memory_order_relaxed)};
    if (cached.mixture.tag != tag) {
        cached.mixture = best_mixture(dither, color);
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
