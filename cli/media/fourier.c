// Left and right go in as the real and imaginary parts, so one transform serves both, and sound
// that is out of phase between them isn't lost as it would be in a mix.
#include "cli/media/fourier.h"

#include "gles/base/maths.h"

#include <glib.h>
#include <math.h>

struct point {
    fourier_lanes real, imaginary;
};

struct fourier {
    int window, size;
    float *weights;
    int *places; // where each frequency ends up
    struct point *turns, *points;
    fourier_lanes *power;
};

static int reverse_bits(int index, int size)
{
    int reversed = 0;
    for (int bit = 1; bit < size; bit *= 2)
        reversed = 2 * reversed + !!(index & bit);
    return reversed;
}

struct fourier *fourier_create(int window)
{
    int size = 1 << g_bit_storage(window - 1);
    struct fourier *fourier = g_new(struct fourier, 1);
    *fourier = (struct fourier){window,
                                size,
                                g_new(float, window),
                                g_new(int, size),
                                g_new0(struct point, size / 2),
                                g_new(struct point, size),
                                g_new0(fourier_lanes, size / 2)};
    double scale = 1 / sqrt(2.0 * size * window * 3 / 8);
    for (int i = 0; i < window; i++)
        fourier->weights[i] = (float)(scale * (1 - maths_cos(360 * (i + 0.5) / window)) / 2);
    for (int i = 0; i < size; i++)
        fourier->places[i] = reverse_bits(i, size);
    for (int i = 0; i < size / 2; i++) {
        double angle = -180.0 * reverse_bits(i, size / 2) / (size >> 1);
        fourier->turns[i].real += (float)maths_cos(angle);
        fourier->turns[i].imaginary += (float)maths_sin(angle);
    }
    return fourier;
}

void fourier_destroy(struct fourier *fourier)
{
    if (!fourier)
        return;
    g_free(fourier->weights);
    g_free(fourier->places);
    g_free(fourier->turns);
    g_free(fourier->points);
    g_free(fourier->power);
    g_free(fourier);
}

int fourier_size(const struct fourier *fourier)
{
    return fourier->size;
}

static inline void butterfly(struct point *a, struct point *b, struct point turn)
{
    struct point turned = {b->real * turn.real - b->imaginary * turn.imaginary,
                           b->real * turn.imaginary + b->imaginary * turn.real};
    *b = (struct point){a->real - turned.real, a->imaginary - turned.imaginary};
    *a = (struct point){a->real + turned.real, a->imaginary + turned.imaginary};
}

// In this order a whole block shares its turns, and the frequencies come out with their bits
// reversed. A pass takes two halvings at once.
static void transform(struct point *points, const struct point *turns, int size)
{
    int span = size;
    for (; span >= 4; span /= 4) {
        for (int block = 0, quarter = span / 4; block < size / span; block++) {
            struct point *at = points + block * span;
            for (const struct point *end = at + quarter; at < end; at++) {
                struct point a = at[0], b = at[quarter], c = at[2 * quarter], d = at[3 * quarter];
                butterfly(&a, &c, turns[block]);
                butterfly(&b, &d, turns[block]);
                butterfly(&a, &b, turns[2 * block]);
                butterfly(&c, &d, turns[2 * block + 1]);
                at[0] = a, at[quarter] = b, at[2 * quarter] = c, at[3 * quarter] = d;
            }
        }
    }
    for (int block = 0; span == 2 && block < size / 2; block++)
        butterfly(points + 2 * block, points + 2 * block + 1, turns[block]);
}

static fourier_lanes squared(const struct point *point)
{
    return point->real * point->real + point->imaginary * point->imaginary;
}

const fourier_lanes *fourier_power(struct fourier *fourier, const float *const pairs[FOURIER_LANES])
{
    struct point *points = fourier->points;
    const float *a = pairs[0], *b = pairs[1], *c = pairs[2], *d = pairs[3];
    for (int i = 0; i < fourier->window; i++, a += 2, b += 2, c += 2, d += 2)
        points[i] = (struct point){(fourier_lanes){a[0], b[0], c[0], d[0]} * fourier->weights[i],
                                   (fourier_lanes){a[1], b[1], c[1], d[1]} * fourier->weights[i]};
    memset(points + fourier->window, 0, (fourier->size - fourier->window) * sizeof *points);
    transform(points, fourier->turns, fourier->size);
    fourier->power[0] = squared(points);
    for (int k = 1; k < fourier->size / 2; k++)
        fourier->power[k] = squared(points + fourier->places[k]) +
                            squared(points + fourier->places[fourier->size - k]);
    return fourier->power;
}
