// The dither passes over most of the palette. Trying every colour must find nothing better.
#include "cli/output/dither.h"

#include <glib.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { SIDE = 8, SHARES = SIDE * SIDE };
static const double grain_cost = 0.1;

// Of the vectors from one colour to two others.
static double dot(uint32_t from, uint32_t a, uint32_t b)
{
    int sum = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        int origin = (uint8_t)(from >> shift);
        sum += ((uint8_t)(a >> shift) - origin) * ((uint8_t)(b >> shift) - origin);
    }
    return sum;
}

static double best_share(uint32_t near, uint32_t far, uint32_t wanted)
{
    double distance = dot(near, far, far);
    double pull = dot(near, far, wanted) - grain_cost / 2 * distance;
    return pull > 0 ? pull / ((1 - grain_cost) * distance) : 0;
}

static double gain(uint32_t near, uint32_t far, uint32_t wanted)
{
    return pow(best_share(near, far, wanted), 2) * (1 - grain_cost) * dot(near, far, far);
}

static void check_color(struct dither *dither, const struct palette *palette, uint32_t wanted)
{
    uint8_t pixels[3 * SIDE], entries[SHARES];
    for (int i = 0; i < 3 * SIDE; i++)
        pixels[i] = (uint8_t)(wanted >> 8 * (2 - i % 3));
    for (int y = 0; y < SIDE; y++)
        dither_row(dither, pixels, SIDE, y, entries + SIDE * y);

    const uint32_t *colors = palette->colors;
    uint32_t near = colors[0];
    for (int i = 0; i < palette->count; i++)
        near = dot(wanted, colors[i], colors[i]) < dot(wanted, near, near) ? colors[i] : near;
    uint32_t best = near, used = near;
    for (int i = 0; i < palette->count; i++)
        best = gain(near, colors[i], wanted) > gain(near, best, wanted) ? colors[i] : best;
    int share = 0;
    for (int i = 0; i < SHARES; i++) {
        if (colors[entries[i]] != near)
            used = colors[entries[i]], share++;
    }
    assert_true(share == 0 || gain(near, used, wanted) >= 0.9999 * gain(near, best, wanted));
    assert_true(fabs(share + 0.5 - SHARES * best_share(near, share ? used : best, wanted)) < 0.51);
}

static void each_color_gets_the_best_mixture(void **state)
{
    (void)state;
    // Palettes that fill the cube, crowd a corner of it, and lie in a plane.
    static const uint32_t masks[] = {0xffffff, 0x3f3f3f, 0xff7f00};
    static const int counts[] = {1, 2, 16, PALETTE_SIZE};
    GRand *chance = g_rand_new_with_seed(1);
    for (size_t trial = 0; trial < G_N_ELEMENTS(masks) * G_N_ELEMENTS(counts); trial++) {
        uint32_t mask = masks[trial % G_N_ELEMENTS(masks)];
        struct palette palette = {.count = counts[trial / G_N_ELEMENTS(masks)]};
        for (int i = 0; i < palette.count; i++)
            palette.colors[i] = g_rand_int(chance) & mask;
        struct dither *dither = dither_create(&palette);
        for (int i = 0; i < 1000; i++)
            check_color(dither, &palette, g_rand_int(chance) & (i % 2 ? mask : 0xffffff));
        dither_destroy(dither);
    }
    g_rand_free(chance);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_color_gets_the_best_mixture)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
