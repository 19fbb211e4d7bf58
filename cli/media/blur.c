#include "cli/media/blur.h"

#include <glib.h>

static void blur_box(const uint16_t *from, uint16_t *to, int count, int radius)
{
    uint32_t side = 2 * radius + 1, sum = side / 2;
    for (int i = -radius; i <= radius; i++)
        sum += from[CLAMP(i, 0, count - 1)];
    for (int i = 0; i < count; i++) {
        to[i] = (uint16_t)(sum / side);
        sum += from[MIN(i + radius + 1, count - 1)] - from[MAX(i - radius, 0)];
    }
}

// The scratch has room for two lines.
static void blur_line(uint8_t *first, size_t step, int count, int radius, uint16_t *scratch)
{
    uint16_t *other = scratch + count;
    for (int i = 0; i < count; i++)
        scratch[i] = (uint16_t)(first[i * step] << 8);
    blur_box(scratch, other, count, radius);
    blur_box(other, scratch, count, radius);
    blur_box(scratch, other, count, radius);
    for (int i = 0; i < count; i++)
        first[i * step] = (uint8_t)((other[i] + 128) >> 8);
}

void blur_channel(struct image *image, int channel, int radius)
{
    uint16_t *scratch = g_new0(uint16_t, 2 * (size_t)MAX(image->width, image->height));
    size_t row = (size_t)image->width * 4;
    for (size_t y = 0; y < (size_t)image->height; y++)
        blur_line(image->pixels + y * row + channel, 4, image->width, radius, scratch);
    for (size_t x = 0; x < (size_t)image->width; x++)
        blur_line(image->pixels + x * 4 + channel, row, image->height, radius, scratch);
    g_free(scratch);
}
