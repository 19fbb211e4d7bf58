#include "gles/device/table.h"

#include "gles/base/maths.h"
#include "gles/device/storage.h"

#include <stdlib.h>
#include <string.h>

// Four of these, and all else, fit in the 2048 rows that every device allows.
enum { BIRTH_PICTURE_SIDE = 1000 };

// Adds zeroed texels, which stay where they are until the next call. NULL once it has failed.
static union texel *table_grow(struct table *table, uint count)
{
    union texel *texels =
        table->failed ? NULL : realloc(table->texels, (table->count + count + 1) * sizeof *texels);
    table->failed = !texels;
    if (!texels)
        return NULL;
    table->texels = texels;
    table->count += count;
    return memset(texels + table->count - count, 0, count * sizeof *texels);
}

static void add_entry(struct table *table, const struct value_entry *entry, double scale, double at,
                      double gap)
{
    union texel *texels = table_grow(table, 3);
    if (!texels)
        return;
    for (int i = 0; i < 4; i++) {
        texels[0].numbers[i] = (float)(entry->low[i] * scale);
        texels[1].numbers[i] = (float)((entry->high[i] - entry->low[i]) * scale);
    }
    texels[2].numbers[0] = (float)at;
    texels[2].words[1] = entry->ease;
    texels[2].numbers[2] = (float)(1 / (gap > 1e-12 ? gap : 1e-12));
}

void table_add_entries(struct table *table, const struct value *value, double scale, double period,
                       uint *first, uint *count)
{
    const struct value_entry *start = value->entries;
    const struct value_entry *end = start + value->count - 1;
    double round_gap = period - (end->at - start->at);
    bool round = value->kind == VALUE_KEYS && period > 0 && round_gap > 0;
    *first = table->count;
    *count = value->count + 2 * round;
    if (round)
        add_entry(table, end, scale, end->at - period, 1);
    for (const struct value_entry *entry = start; entry <= end; entry++)
        add_entry(table, entry, scale, entry->at,
                  entry > start ? entry->at - entry[-1].at : round_gap);
    if (round)
        add_entry(table, start, scale, start->at + period, round_gap);
}

// Out of 65536 for white.
static uint32_t brightness(const uint8_t *pixel)
{
    return (54 * pixel[0] + 184 * pixel[1] + 19 * pixel[2]) * pixel[3] / 255;
}

static uint32_t birth_weight(const struct birth *birth, const uint8_t *pixel,
                             const double linear[256])
{
    if (birth->weight == WEIGHT_ALPHA)
        return pixel[3];
    // In linear light, since that is how the particles add up.
    double luminance =
        0.2126 * linear[pixel[0]] + 0.7152 * linear[pixel[1]] + 0.0722 * linear[pixel[2]];
    return (uint32_t)(luminance * pixel[3] * 16 + 0.5);
}

bool table_add_birth(struct table *table, const struct assets *assets, const struct birth *birth,
                     source_block *source, struct error *error)
{
    struct image image;
    if (!assets->load_image(assets->user, birth->picture, BIRTH_PICTURE_SIDE, BIRTH_PICTURE_SIDE,
                            FIT_CONTAIN, &image, error))
        return false;
    double linear[256];
    for (int i = 0; i < 256; i++)
        linear[i] = srgb_to_linear(i / 255.0);

    int pixels = image.width * image.height;
    uint64_t total = 0;
    source->picture_count = 0;
    for (int i = 0; i < pixels; i++) {
        uint32_t weight = birth_weight(birth, &image.pixels[4 * i], linear);
        total += weight;
        source->picture_count += weight > 0;
    }
    source->picture_first = table->count;
    source->picture_size[0] = (float)image.width;
    source->picture_size[1] = (float)image.height;

    union texel *texel = table_grow(table, source->picture_count);
    uint64_t running = 0;
    for (int i = 0; texel && total > 0 && i < pixels; i++) {
        uint32_t weight = birth_weight(birth, &image.pixels[4 * i], linear);
        if (weight == 0)
            continue;
        running += weight;
        *texel = (union texel){.words = {(uint32_t)(running * UINT32_MAX / total), 0,
                                         i % image.width, i / image.width}};
        memcpy(&texel++->words[1], &image.pixels[4 * i], 4);
    }
    free(image.pixels);
    return total > 0 ||
           error_set(error, STATUS_BAD_INPUT,
                     "an emitter's birth picture is wholly %s, so nothing can be born on it",
                     birth->weight == WEIGHT_ALPHA ? "transparent" : "black");
}

bool table_add_mask(struct table *table, const struct assets *assets, const struct picture *picture,
                    uint *first, struct error *error)
{
    struct image image;
    if (!assets->load_image(assets->user, picture, MASK_SIDE, MASK_SIDE, FIT_STRETCH, &image,
                            error))
        return false;
    *first = table->count;
    union texel *texels = table_grow(table, MASK_SIDE * MASK_SIDE);
    for (uint i = 0; texels && i < MASK_SIDE * MASK_SIDE; i++)
        texels[i].numbers[0] = (float)brightness(&image.pixels[4 * i]) / 65535;
    free(image.pixels);
    return true;
}

bool table_upload(struct table *table, GLuint *texture, struct error *error)
{
    if (!table_grow(table, TABLE_WIDTH - table->count % TABLE_WIDTH))
        return error_out_of_memory(error);
    int rows = (int)(table->count / TABLE_WIDTH);
    *texture = texture_create(GL_RGBA32UI, 1, TABLE_WIDTH, rows);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, TABLE_WIDTH, rows, GL_RGBA_INTEGER, GL_UNSIGNED_INT,
                    table->texels);
    return true;
}
