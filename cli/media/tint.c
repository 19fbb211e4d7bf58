#include "cli/media/tint.h"

#include "cli/media/collage.h"

#include <glib.h>
#include <stdlib.h>

enum {
    ALIKE = 90,   // colours with no channel further apart than this are lost against each other
    UNLIKE = 130, // and from this they are plain to see
    WHOLLY = UNLIKE - ALIKE,
    SOME_LOST = 10, // percentages of the edge
    ALL_LOST = 85,
};

void tint_flat(struct image *image, const uint8_t color[4])
{
    uint8_t *end = image_pixel(image, 0, image->height);
    for (uint8_t *pixel = image->pixels; pixel < end; pixel += 4)
        pixel_paint(pixel, color, pixel[3]);
}

// From 0 to WHOLLY.
static int likeness(const uint8_t *a, const uint8_t *b)
{
    int apart = 0;
    for (int c = 0; c < 3; c++)
        apart = MAX(apart, abs(a[c] - b[c]));
    return CLAMP(UNLIKE - apart, 0, WHOLLY);
}

static int least_alpha_around(const struct image *image, int x, int y)
{
    int least = 255;
    for (int row = MAX(y - 1, 0); row <= MIN(y + 1, image->height - 1); row++)
        for (int column = MAX(x - 1, 0); column <= MIN(x + 1, image->width - 1); column++)
            least = MIN(least, image_pixel(image, column, row)[3]);
    return least;
}

int tint_lost_edge(const struct image *image, const uint8_t ground[3])
{
    int64_t edge = 0, lost = 0;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++) {
            const uint8_t *pixel = image_pixel(image, x, y);
            int64_t step = pixel[3] - least_alpha_around(image, x, y);
            edge += step * WHOLLY;
            lost += step * likeness(pixel, ground);
        }
    return edge ? (int)(100 * lost / edge) : 0;
}

static void move_toward(uint8_t *color, const uint8_t *goal, int share)
{
    for (int c = 0; c < 3; c++)
        color[c] = (uint8_t)((color[c] * (WHOLLY - share) + goal[c] * share + WHOLLY / 2) / WHOLLY);
}

void tint_against(struct image *image, const uint8_t ground[3], int lost_edge)
{
    if (lost_edge < SOME_LOST)
        return;
    uint8_t extreme[3], *end = image_pixel(image, 0, image->height);
    memset(extreme, 54 * ground[0] + 183 * ground[1] + 19 * ground[2] < 128 * 256 ? 255 : 0, 3);
    for (uint8_t *pixel = image->pixels; pixel < end; pixel += 4) {
        int lost = likeness(pixel, ground), least = 255, most = 0;
        for (int c = 0; c < 3; c++) {
            least = MIN(least, pixel[c]);
            most = MAX(most, pixel[c]);
        }
        uint8_t reversed[3];
        for (int c = 0; c < 3; c++)
            reversed[c] = (uint8_t)(pixel[c] + 255 - most - least);
        // A middle tone is its own reverse.
        if (lost)
            move_toward(reversed, extreme, likeness(reversed, ground));
        // Where a whole black badge turns white, the white letters in it must turn black.
        int inner = lost_edge >= ALL_LOST ? likeness(pixel, extreme) : 0;
        move_toward(pixel, reversed, MAX(lost, inner));
    }
}
