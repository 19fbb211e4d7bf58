// A colour-difference key, for a screen of any hue. For pure green, what it finds of the screen in
// a pixel is G - max(R, B).
#include "cli/media/keying.h"

#include "cli/base/parallel.h"

#include <glib.h>
#include <math.h>

static const float LEAST_CHROMA = 16; // a screen with less has no hue to go by
static const float DARKEST = 0.4F;    // of the screen's brightness: deeper shadows stay

struct keying {
    uint8_t *pixels;
    float screen[3], brightness;
    float along[3], across[3]; // measure a colour's chroma, as shares of the screen's
    bool has_hue;
    float tolerance, pace;
};

static float dot(const float a[3], const float b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static float brightest(const float color[3])
{
    return MAX(color[0], MAX(color[1], color[2]));
}

// A shadow on the screen is as like it as the rest.
static float unlikeness(const struct keying *keying, const float color[3], float share)
{
    if (keying->has_hue)
        return 1 - share * keying->brightness / MAX(brightest(color), DARKEST * keying->brightness);
    float apart[3];
    for (int c = 0; c < 3; c++)
        apart[c] = fabsf(color[c] - keying->screen[c]) / 255;
    return brightest(apart);
}

static void key_pixel(const struct keying *keying, uint8_t *pixel)
{
    const float color[3] = {pixel[0], pixel[1], pixel[2]};
    float share = dot(keying->along, color) - fabsf(dot(keying->across, color));
    if (share <= 0 && keying->has_hue)
        return;
    float cover = (unlikeness(keying, color, share) - keying->tolerance) * keying->pace;
    pixel[3] = (uint8_t)((float)pixel[3] * CLAMP(cover, 0, 1) + 0.5F);
    // What is left without that share of the screen is made up to full strength, or edges darken.
    float gain = 1 / MAX(1 - share, 0.4F);
    for (int c = 0; c < 3; c++) {
        float level = (color[c] - share * keying->screen[c]) * gain + 0.5F;
        pixel[c] = pixel[3] ? (uint8_t)CLAMP(level, 0, 255) : 0;
    }
}

static void key_pixels(void *context, size_t begin, size_t end)
{
    const struct keying keying = *(const struct keying *)context;
    for (size_t i = begin; i < end; i++)
        key_pixel(&keying, keying.pixels + 4 * i);
}

void keying_apply(const struct color_key *key, int threads, struct image *image)
{
    // Colours with none of the screen in them stay opaque, whatever the keys add up to.
    double softness = fmin(key->softness, 1 - key->tolerance);
    struct keying keying = {image->pixels, .tolerance = (float)key->tolerance,
                            .pace = (float)(1 / fmax(softness, 1e-4))};
    float chroma[3], grey = (float)((key->color[0] + key->color[1] + key->color[2]) * 85);
    for (int c = 0; c < 3; c++) {
        keying.screen[c] = (float)(key->color[c] * 255);
        chroma[c] = keying.screen[c] - grey;
    }
    float squared = dot(chroma, chroma);
    keying.brightness = brightest(keying.screen);
    keying.has_hue = squared >= LEAST_CHROMA * LEAST_CHROMA;
    // A hue a sixth of the circle away has none of the screen.
    for (int c = 0; keying.has_hue && c < 3; c++) {
        keying.along[c] = chroma[c] / squared;
        keying.across[c] = (chroma[(c + 1) % 3] - chroma[(c + 2) % 3]) / (3 * squared);
    }
    parallel_for(threads, (size_t)image->width * image->height, 1 << 16, key_pixels, &keying);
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
