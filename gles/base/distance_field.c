// The edge is traced as short pieces. Sweeps then hand each pixel its neighbours' nearest pieces.
#include "gles/base/distance_field.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

static const float MOST_SMOOTHING = 0.05F; // pixels, in one pass

struct piece {
    float x, y, run, rise;
};

struct field {
    int width, height;
    float *above;   // the alpha, less the level
    float *squares; // of distances
    int *nearest;   // one more than a piece's index, or 0
    struct piece *pieces;
    int piece_count;
};

static void offer(struct field *field, int x, int y, int number)
{
    int at = y * field->width + x;
    if (!number || number == field->nearest[at])
        return;
    struct piece piece = field->pieces[number - 1];
    float dx = (float)x - piece.x, dy = (float)y - piece.y;
    float along = (dx * piece.run + dy * piece.rise) /
                  (piece.run * piece.run + piece.rise * piece.rise + 1e-12F);
    along = along < 0 ? 0 : along > 1 ? 1 : along;
    dx -= along * piece.run;
    dy -= along * piece.rise;
    float square = dx * dx + dy * dy;
    if (!field->nearest[at] || square < field->squares[at]) {
        field->squares[at] = square;
        field->nearest[at] = number;
    }
}

// Of the square between four centres. Without room for pieces, it only counts them.
static void trace_square(struct field *field, int x, int y)
{
    static const int right[] = {0, 1, 1, 0, 0}, down[] = {0, 0, 1, 1, 0};
    float crossings[4][2];
    int count = 0;
    for (int i = 0; i < 4; i++) {
        float from = field->above[(y + down[i]) * field->width + x + right[i]];
        float to = field->above[(y + down[i + 1]) * field->width + x + right[i + 1]];
        if ((from > 0) == (to > 0))
            continue;
        float share = from / (from - to);
        crossings[count][0] = (float)(x + right[i]) + share * (float)(right[i + 1] - right[i]);
        crossings[count++][1] = (float)(y + down[i]) + share * (float)(down[i + 1] - down[i]);
    }
    for (int i = 0; i + 1 < count; i += 2) {
        int number = ++field->piece_count;
        if (!field->pieces)
            continue;
        const float *from = crossings[i], *to = crossings[i + 1];
        field->pieces[number - 1] =
            (struct piece){from[0], from[1], to[0] - from[0], to[1] - from[1]};
        for (int corner = 0; corner < 4; corner++)
            offer(field, x + right[corner], y + down[corner], number);
    }
}

static void trace(struct field *field)
{
    field->piece_count = 0;
    for (int y = 0; y + 1 < field->height; y++)
        for (int x = 0; x + 1 < field->width; x++)
            trace_square(field, x, y);
}

// Downward for a way of 1, and upward for -1.
static void sweep(struct field *field, int way)
{
    int width = field->width;
    for (int y = way > 0 ? 1 : field->height - 2; y >= 0 && y < field->height; y += way) {
        const int *row = &field->nearest[(size_t)y * width], *last = row - (long)way * width;
        for (int x = 0; x < width; x++) {
            for (int other = x > 0 ? x - 1 : x; other <= x + 1 && other < width; other++)
                offer(field, x, y, last[other]);
            offer(field, x, y, x > 0 ? row[x - 1] : 0);
        }
        for (int x = width - 2; x >= 0; x--)
            offer(field, x, y, row[x + 1]);
    }
}

// Evens out the ripple that pixels leave in an edge, but too gently to wear away a thin line.
static void smooth(const struct field *field, const float *from, float *to, int along)
{
    int count = field->width * field->height;
    for (int at = 0; at < count; at++) {
        int place = along == 1 ? at % field->width : at / field->width;
        bool inner = place > 0 && place + 1 < (along == 1 ? field->width : field->height);
        float bend = inner ? (from[at - along] + from[at + along] - 2 * from[at]) / 3 : 0;
        to[at] = from[at] + fminf(fmaxf(bend, -MOST_SMOOTHING), MOST_SMOOTHING);
    }
}

static bool measure(struct field *field, const uint8_t *pixels, double level)
{
    int width = field->width - 2 * FIELD_BORDER, height = field->height - 2 * FIELD_BORDER;
    for (int y = -FIELD_BORDER, at = 0; y < height + FIELD_BORDER; y++) {
        for (int x = -FIELD_BORDER; x < width + FIELD_BORDER; x++) {
            bool within = x >= 0 && x < width && y >= 0 && y < height;
            field->above[at++] = (float)((within ? pixels[4 * (y * width + x) + 3] : 0) - level);
        }
    }
    trace(field);
    if (!(field->pieces = calloc(field->piece_count + 1, sizeof *field->pieces)))
        return false;
    trace(field);
    sweep(field, 1);
    sweep(field, -1);
    for (int at = 0; at < field->width * field->height; at++)
        field->squares[at] = (field->above[at] > 0 ? -1.0F : 1.0F) * sqrtf(field->squares[at]);
    for (int round = 0; round < 2; round++) {
        smooth(field, field->squares, field->above, 1);
        smooth(field, field->above, field->squares, field->width);
    }
    return true;
}

float *distance_field(const uint8_t *pixels, int width, int height, double level)
{
    struct field field = {.width = width + 2 * FIELD_BORDER, .height = height + 2 * FIELD_BORDER};
    size_t count = (size_t)field.width * field.height;
    field.above = calloc(count, sizeof *field.above);
    field.squares = calloc(count, sizeof *field.squares);
    field.nearest = calloc(count, sizeof *field.nearest);
    if (!field.above || !field.squares || !field.nearest || !measure(&field, pixels, level)) {
        free(field.squares);
        field.squares = NULL;
    }
    free(field.above);
    free(field.nearest);
    free(field.pieces);
    return field.squares;
}
