#include "gles/system/sprite.h"

#include "gles/base/maths.h"
#include "gles/device/storage.h"

#include <stdlib.h>

enum {
    SPRITE_MOST_LEVELS = 9, // 512 texels along a frame
    SPRITE_MOST_SIDE = 2048,
};

static void linearize(uint16_t *texels, const struct image *image)
{
    double linear[256];
    for (int i = 0; i < 256; i++)
        linear[i] = srgb_to_linear(i / 255.0);
    for (int i = 0; i < 4 * image->width * image->height; i++) {
        double level = i % 4 == 3 ? 1 : linear[image->pixels[i]];
        texels[i] = (uint16_t)(level * image->pixels[i | 3] * 257 + 0.5);
    }
}

// In place, to this size.
static void halve(uint16_t *texels, int width, int height)
{
    for (int y = 0; y < height; y++) {
        for (int i = 0; i < 4 * width; i++) {
            const uint16_t *top = &texels[16 * y * width + 2 * i - i % 4];
            const uint16_t *bottom = top + 8 * width;
            texels[4 * y * width + i] =
                (uint16_t)((top[0] + top[4] + bottom[0] + bottom[4] + 2) / 4);
        }
    }
}

// Of the texture that is bound.
static bool fill_levels(const struct image *image, int levels, struct error *error)
{
    int width = image->width, height = image->height;
    uint16_t *texels = calloc((size_t)width * height, 4 * sizeof *texels);
    if (!texels)
        return error_out_of_memory(error);
    linearize(texels, image);
    for (int level = 0; level <= levels; level++) {
        if (level > 0)
            halve(texels, width >> level, height >> level);
        glTexSubImage2D(GL_TEXTURE_2D, level, 0, 0, width >> level, height >> level,
                        GL_RGBA_INTEGER, GL_UNSIGNED_SHORT, texels);
    }
    free(texels);
    return true;
}

bool sprite_upload(const struct sprite *sprite, const struct assets *assets, layer_block *block,
                   GLuint *texture, double *aspect, struct error *error)
{
    struct image image;
    if (!assets->load_image(assets->user, sprite->picture, 1024, 1024, FIT_CONTAIN, &image, error))
        return false;
    free(image.pixels);
    *aspect = (double)(image.width * sprite->rows) / (image.height * sprite->columns);

    int levels = SPRITE_MOST_LEVELS;
    while (sprite->columns << levels > SPRITE_MOST_SIDE ||
           sprite->rows << levels > SPRITE_MOST_SIDE)
        levels--;
    block->sprite_levels = levels;
    block->sprite_columns = sprite->columns;
    block->sprite_frames = sprite->columns * sprite->rows;
    block->sprite_shuffle = sprite->shuffle;
    block->sprite_rate = sprite->still ? 0 : (float)sprite->rate;
    block->sprite_plays = sprite->still || sprite->rate > 0 ? 0 : (float)block->sprite_frames;

    int width = sprite->columns << levels;
    int height = sprite->rows << levels;
    if (!assets->load_image(assets->user, sprite->picture, width, height, FIT_STRETCH, &image,
                            error))
        return false;
    *texture = texture_create(GL_RGBA16UI, levels + 1, width, height);
    bool filled = fill_levels(&image, levels, error);
    free(image.pixels);
    return filled;
}

struct reel *sprite_open_reel(const struct sprite *sprite, const struct assets *assets,
                              const layer_block *block)
{
    struct screen screen = {sprite->picture, sprite->columns << block->sprite_levels,
                            sprite->rows << block->sprite_levels, .fit = FIT_STRETCH};
    return assets->open_reel(assets->user, &screen);
}

bool sprite_follow(struct reel *reel, GLuint texture, const struct scene *scene, int64_t time,
                   const layer_block *block, struct error *error)
{
    const struct shot *shot = reel_find_for_frame(reel, scene, time, error);
    texture_bind(TEXTURE_PICTURE, texture);
    return shot &&
           (!shot->is_new || fill_levels(&shot->patch.image, (int)block->sprite_levels, error));
}
