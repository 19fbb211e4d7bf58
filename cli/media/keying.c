// A colour-difference key. The screen's channel is the one that stands furthest from the other two,
// above or below, and for green a pixel's excess is G - max(R, B).
#include "cli/media/keying.h"

#include "cli/media/image.h"
#include "gles/base/parallel.h"

#include <glib.h>
#include <math.h>

static const float LEAST_EXCESS = 16; // a screen with less has no hue to go by
static const float DARKEST = 0.65F;   // of the screen's brightness: darker shadows begin to stay

// Grain is judged among 5 by 5 pixels, every second one, that are within so many levels.
enum { GRAIN_REACH = 4, GRAIN_STEP = 2, GRAIN_LEVELS = 24 };

struct keying {
    struct image unkeyed;
    uint8_t *pixels;
    int channel;
    bool is_lacking; // as magenta lacks green
    float screen[3], excess, brightness;
    float residue; // the grey of the screen without its excess, which varies less than its hue
    float tolerance, pace;
};

static float brightest(const float color[3])
{
    return MAX(color[0], MAX(color[1], color[2]));
}

static float excess_of(const struct keying *keying, const float color[3])
{
    float a = color[(keying->channel + 1) % 3], b = color[(keying->channel + 2) % 3];
    return keying->is_lacking ? MIN(a, b) - color[keying->channel]
                              : color[keying->channel] - MAX(a, b);
}

static void remove_excess(const struct keying *keying, float excess, float color[3])
{
    for (int c = 0; c < 3; c++)
        color[c] -= (c == keying->channel) != keying->is_lacking ? excess : 0;
}

static bool has_hue(const struct keying *keying)
{
    return keying->excess >= LEAST_EXCESS;
}

static float unlikeness_of(const struct keying *keying, const float color[3])
{
    if (has_hue(keying)) {
        // A shadow on the screen is as like it as the rest.
        float lit = MAX(brightest(color) / keying->brightness, DARKEST);
        return 1 - excess_of(keying, color) / keying->excess / lit;
    }
    float apart[3];
    for (int c = 0; c < 3; c++)
        apart[c] = fabsf(color[c] - keying->screen[c]) / 255;
    return brightest(apart);
}

static float cover_of(const struct keying *keying, const float color[3])
{
    float unlikeness = unlikeness_of(keying, color);
    return CLAMP((unlikeness - keying->tolerance) * keying->pace, 0, 1);
}

// The mean of the nearby colours that are much like a pixel's own, so that edges and hair stay.
static void without_grain(const struct image *image, size_t place, float color[3])
{
    const uint8_t *own = image->pixels + 4 * place;
    int column = (int)(place % image->width), row = (int)(place / image->width);
    int sums[3] = {0}, count = 0;
    for (int y = row - GRAIN_REACH; y <= row + GRAIN_REACH; y += GRAIN_STEP) {
        for (int x = column - GRAIN_REACH; x <= column + GRAIN_REACH; x += GRAIN_STEP) {
            if (x < 0 || y < 0 || x >= image->width || y >= image->height)
                continue;
            const uint8_t *other = image->pixels + 4 * ((size_t)y * image->width + x);
            bool is_like = true;
            for (int c = 0; c < 4; c++)
                is_like &= abs(other[c] - own[c]) <= GRAIN_LEVELS;
            for (int c = 0; c < 3; c++)
                sums[c] += is_like * other[c];
            count += is_like;
        }
    }
    for (int c = 0; c < 3; c++)
        color[c] = (float)sums[c] / (float)count;
}

static void remove_spill(const struct keying *keying, float cover, float color[3])
{
    float excess = excess_of(keying, color);
    remove_excess(keying, excess, color);
    // Where the screen showed through, the rest of it goes too, or edges would be dark.
    float through = MIN(MIN(excess / keying->excess, 1 - cover), 0.6F);
    for (int c = 0; c < 3; c++)
        color[c] = (color[c] - through * keying->residue) / (1 - through);
}

static void key_pixel(const struct keying *keying, size_t place)
{
    uint8_t *pixel = keying->pixels + 4 * place;
    float color[3] = {pixel[0], pixel[1], pixel[2]}, calm[3];
    if (has_hue(keying) && excess_of(keying, color) <= 0)
        return;
    float cover = cover_of(keying, color);
    if (cover > 0 && cover < 1) {
        without_grain(&keying->unkeyed, place, calm);
        cover = cover_of(keying, calm);
    }
    if (has_hue(keying))
        remove_spill(keying, cover, color);
    pixel[3] = (uint8_t)((float)pixel[3] * cover + 0.5F);
    for (int c = 0; c < 3; c++)
        pixel[c] = (uint8_t)(pixel[3] ? CLAMP(color[c] + 0.5F, 0, 255) : 0);
}

static void key_pixels(void *context, size_t begin, size_t end)
{
    const struct keying keying = *(const struct keying *)context;
    for (size_t i = begin; i < end; i++)
        key_pixel(&keying, i);
}

bool keying_apply(const struct color_key *key, int threads, struct image *image,
                  struct error *error)
{
    struct image unkeyed;
    if (!image_allocate(&unkeyed, image->width, image->height, error))
        return false;
    size_t count = (size_t)image->width * image->height;
    memcpy(unkeyed.pixels, image->pixels, 4 * count);

    // Colours with none of the screen in them stay opaque, whatever the keys add up to.
    double softness = fmin(key->softness, 1 - key->tolerance);
    struct keying tried = {unkeyed, image->pixels, .tolerance = (float)key->tolerance,
                           .pace = (float)(1 / fmax(softness, 1e-4))};
    for (int c = 0; c < 3; c++)
        tried.screen[c] = (float)(key->color[c] * 255);
    tried.brightness = brightest(tried.screen);
    struct keying best = tried;
    for (int way = 0; way < 6; way++) {
        tried.channel = way % 3;
        tried.is_lacking = way >= 3;
        tried.excess = excess_of(&tried, tried.screen);
        best = tried.excess > best.excess ? tried : best;
    }
    remove_excess(&best, best.excess, tried.screen);
    best.residue = (tried.screen[0] + tried.screen[1] + tried.screen[2]) / 3;
    parallel_for(threads, count, 1 << 16, key_pixels, &best);
    image_clear(&unkeyed);
    return true;
}

void keying_apply_matte(const struct image *matte, struct image *image)
{
    for (size_t i = 0; i < (size_t)image->width * image->height * 4; i += 4) {
        const uint8_t *level = matte->pixels + i;
        uint32_t brightness = (54U * level[0] + 183 * level[1] + 19 * level[2]) * level[3];
        uint32_t whole = 256 * 255 * 255;
        image->pixels[i + 3] = (uint8_t)((brightness * image->pixels[i + 3] + whole / 2) / whole);
    }
}
