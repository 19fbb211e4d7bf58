#include "gles/film/bloom.h"

#include "gles/base/maths.h"
#include "gles/device/storage.h"

#include <math.h>

enum { BLOOM_MOST_PIXELS = 1100000, BLOOM_OCTAVES = 6 };

static uint halved(uint side, uint times)
{
    return (side + (1U << times) - 1) >> times;
}

// Each octave of width, down from the radius, gets an equal share. Widths are shares of the frame's
// height, so the glow is the same at any resolution; what is finer than the first level goes to it.
static float level_weight(int level, double widest)
{
    double from = fmax(level > 0 ? level - 0.5 : -INFINITY, widest - BLOOM_OCTAVES);
    return (float)(fmax(fmin(level + 0.5, widest) - from, 0) / BLOOM_OCTAVES);
}

void pyramid_prepare(struct pyramid *pyramid, struct device *device, const struct scene *scene,
                     film_block *block)
{
    uint shift = 1;
    while (halved(scene->width, shift) * halved(scene->height, shift) > BLOOM_MOST_PIXELS)
        shift++;
    double widest = maths_log2(fmax(scene->bloom.radius, 1e-9) * scene->height) - shift;
    widest = fmin(widest, BLOOM_MOST_LEVELS - 0.5);

    uint texels = 0;
    for (int i = 0; i < 2 || i - 0.5 < widest; i++) {
        struct level *level = &pyramid->levels[pyramid->count++];
        *level = (struct level){halved(scene->width, shift + i), halved(scene->height, shift + i),
                                texels, level_weight(i, widest)};
        texels += level->width * level->height;
    }
    pyramid->device = device;
    pyramid->buffer = buffer_create(texels * sizeof(vec4));
    block->bloom_shift = shift;
    block->bloom_size[0] = pyramid->levels[0].width;
    block->bloom_size[1] = pyramid->levels[0].height;
}

void pyramid_release(struct pyramid *pyramid)
{
    glDeleteBuffers(1, &pyramid->buffer);
}

static void send_levels(const struct level *fine)
{
    for (int i = 0; i < 2; i++)
        glUniform3ui(i == 0 ? UNIFORM_FINE : UNIFORM_COARSE, fine[i].width, fine[i].height,
                     fine[i].first);
}

bool pyramid_blur(struct pyramid *pyramid, struct error *error)
{
    const struct level *last = &pyramid->levels[pyramid->count - 1];
    if (!program_use(pyramid->device, "shrink.comp", NULL, error))
        return false;
    for (const struct level *level = pyramid->levels; level < last; level++) {
        send_levels(level);
        dispatch_pixels((int)level[1].width, (int)level[1].height);
    }
    if (!program_use(pyramid->device, "spread.comp", NULL, error))
        return false;
    for (int i = pyramid->count - 2; i >= 0; i--) {
        const struct level *level = &pyramid->levels[i];
        send_levels(level);
        glUniform2f(UNIFORM_WEIGHTS, level->weight, level + 1 == last ? last->weight : 1);
        dispatch_pixels((int)level->width, (int)level->height);
    }
    return true;
}
