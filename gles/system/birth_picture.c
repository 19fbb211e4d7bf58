#include "gles/system/birth_picture.h"

#include "gles/base/maths.h"

#include <stdlib.h>
#include <string.h>

static uint32_t birth_weight(const struct birth *birth, const uint8_t *pixel,
                             const double linear[256], double least)
{
    if (birth->weight == WEIGHT_ALPHA)
        return pixel[3];
    // In linear light, since that is how the particles add up.
    double luminance =
        0.2126 * linear[pixel[0]] + 0.7152 * linear[pixel[1]] + 0.0722 * linear[pixel[2]];
    return luminance > least ? (uint32_t)((luminance - least) / (1 - least) * pixel[3] * 16 + 0.5)
                             : 0;
}

uint32_t *birth_weights(const struct birth *birth, const struct image *image, uint64_t *total)
{
    double linear[256], least = srgb_to_linear(birth->threshold);
    for (int i = 0; i < 256; i++)
        linear[i] = srgb_to_linear(i / 255.0);
    size_t count = (size_t)image->width * image->height;
    uint32_t *weights = calloc(count, sizeof *weights);
    *total = 0;
    for (size_t i = 0; weights && i < count; i++)
        *total += weights[i] = birth_weight(birth, &image->pixels[4 * i], linear, least);
    return weights;
}

static void add_guide(struct table *table, const source_block *source)
{
    union texel *guide = table_grow(table, 1U << BIRTH_GUIDE_BITS);
    uint pixel = 0;
    for (uint i = 0; guide && i < 2U << BIRTH_GUIDE_BITS; i++) {
        uint draw = (i / 2 << (32 - BIRTH_GUIDE_BITS)) + i % 2 * (UINT32_MAX >> BIRTH_GUIDE_BITS);
        while (table->texels[source->picture_first + pixel].words[0] < draw)
            pixel++;
        guide[i / 2].words[i % 2] = pixel;
    }
}

bool table_add_birth(struct table *table, const struct assets *assets, const struct birth *birth,
                     source_block *source, struct error *error)
{
    struct image image;
    if (!assets->load_image(assets->user, birth->picture, BIRTH_PICTURE_SIDE, BIRTH_PICTURE_SIDE,
                            FIT_CONTAIN, &image, error))
        return false;
    uint64_t total = 0;
    uint32_t *weights = birth_weights(birth, &image, &total);
    if (!weights) {
        free(image.pixels);
        return error_out_of_memory(error);
    }
    int pixels = image.width * image.height;
    source->picture_count = 0;
    for (int i = 0; i < pixels; i++)
        source->picture_count += weights[i] > 0;
    source->picture_first = table->count;
    source->picture_size[0] = (float)image.width;
    source->picture_size[1] = (float)image.height;

    union texel *texel = table_grow(table, source->picture_count);
    uint64_t running = 0;
    for (int i = 0; texel && total > 0 && i < pixels; i++) {
        if (weights[i] == 0)
            continue;
        running += weights[i];
        *texel = (union texel){.words = {(uint32_t)(running * UINT32_MAX / total), 0,
                                         i % image.width, i / image.width}};
        memcpy(&texel++->words[1], &image.pixels[4 * i], 4);
    }
    if (total > 0)
        add_guide(table, source);
    free(weights);
    free(image.pixels);
    return total > 0 ||
           error_set(error, STATUS_BAD_INPUT,
                     "an emitter's birth picture is wholly %s, so nothing can be born on it",
                     birth->weight == WEIGHT_ALPHA ? "transparent"
                     : birth->threshold > 0        ? "darker than its threshold"
                                                   : "black");
}
