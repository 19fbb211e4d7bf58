#include "gles/draw/specks.h"

#include "gles/device/storage.h"
#include "gles/draw/brush.h"
#include "shaders/cloud/cloud_layout.h"

#include <math.h>

// Fewer would save less than a second program takes to compile.
enum { LEAST_SPECKS = 32768 };

// In pixels. Perspective may widen it by a third; see fit() in shaders/draw/splat.glsl.
static const double WIDEST_SPECK = 2.6;

static double widest_point(const struct swarm *swarm)
{
    const struct layer *layer = swarm->layer;
    const cloud_block *cloud = swarm->state;
    double size = layer->has_size  ? value_greatest(&layer->size, 0)
                  : cloud->size_at ? INFINITY
                                   : cloud->size * (layer->cloud.density > 0 ? 1.5 : 1);
    return size * cloud->size_scale;
}

// In pixels, at the depth that the camera looks at.
static double widest_particle(const struct swarm *swarm, const struct features *features)
{
    const struct scene *scene = swarm->shop->scene;
    const struct layer *layer = swarm->layer;
    const layer_block *block = &swarm->block;
    if (features->cells && !layer->has_size) {
        double cell = layer->morph.grid == GRID_OUTPUT
                          ? 1
                          : sqrt(scene->width * scene->height / (double)swarm->heads.count);
        bool upright = layer->shape == SHAPE_SQUARE && block->aligned && !features->spin;
        return layer->shape == SHAPE_SQUARE && !upright ? INFINITY : 1.9 * cell;
    }
    const struct emitter *emitter = &layer->emitter;
    double size = layer->type == LAYER_CLOUD ? widest_point(swarm)
                  : emitter->density > 0
                      ? 1.5 * sqrt(emitter->density / ((double)emitter->count * swarm->unit_area))
                      : value_greatest(&layer->size, 0);
    return size * fmax(value_greatest(&emitter->size_over_life, 0), 1) * block->size_scale *
           block->close.focal / block->reference_depth;
}

bool specks_are_likely(const struct swarm *swarm, const struct features *features)
{
    // Unless they are a volume, the full program counts on specks having been painted as marks.
    return swarm->shop->device->has_windows && swarm->shop->scene->width >= BRUSH_LEAST_WIDTH &&
           swarm->heads.count >= LEAST_SPECKS && features->blend != BLEND_SOLID &&
           !features->lens && !features->pooled && widest_particle(swarm, features) <= WIDEST_SPECK;
}

bool specks_draw(struct swarm *swarm, int sample, GLuint queue)
{
    buffer_write(queue, 0, sizeof(uint), &(uint){0});
    for (struct chunk chunk = {0}; swarm_next_chunk(swarm, &chunk, swarm->all.count, CHUNK_MOST);) {
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, STORAGE_QUEUE, queue);
        dispatch_threads(chunk.count);
        double share = (double)(chunk.first + chunk.count) / (double)swarm->all.count;
        pace_add(swarm->shop->pace, chunk.count, (sample + share) / swarm->samples);
    }
    return buffer_read_word(queue, 0) == 0;
}
