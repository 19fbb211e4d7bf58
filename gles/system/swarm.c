#include "gles/system/swarm.h"

#include "gles/device/storage.h"
#include "gles/draw/sprite.h"
#include "gles/system/schedule.h"

#include <math.h>
#include <stdlib.h>

_Static_assert(sizeof(layer_block) <= 16384, "every device's uniform blocks are this large");

// Streaks and blur circles are drawn whole, so only solids need samples by default. More samples
// of a streak follow a curved path more closely.
static int sample_count(const struct scene *scene, const struct layer *layer)
{
    bool moving = scene->shutter > 0;
    if (layer->blend != BLEND_SOLID)
        return moving && scene->samples > 0 ? scene->samples : 1;
    if (scene->samples > 0)
        return scene->samples;
    return !value_is_zero(&scene->camera.aperture) ? 32 : moving ? 16 : 8;
}

static bool prepare_shape(struct swarm *swarm, const struct assets *assets, struct error *error)
{
    const struct layer *layer = swarm->layer;
    layer_block *block = &swarm->block;
    double aspect = 1;
    if (layer->shape == SHAPE_SPRITE &&
        !sprite_upload(&layer->sprite, assets, block, &swarm->sprite, &aspect, error))
        return false;
    aspect *= layer->shape == SHAPE_CUBE ? 1 : layer->aspect;
    block->half_size[0] = (float)(0.5 * fmin(1, aspect));
    block->half_size[1] = (float)(0.5 * fmin(1, 1 / aspect));

    double firm = (1 - layer->softness) * (1 - layer->softness);
    block->softness = (float)layer->softness;
    block->fill = (float)(firm + (1 - firm) * (0.5 - 0.25 * layer->softness));
    block->sized = layer->has_size;
    block->sample_share = 1.0F / (float)swarm->samples;

    struct features *features = &swarm->features;
    features->blend = layer->blend;
    features->shape = layer->shape;
    features->lit = layer->light.present;
    if (!value_is_zero(&layer->angle) || !value_is_zero(&layer->spin))
        features->spin = layer->tumble ? 2 : 1;
    return true;
}

bool swarm_prepare(struct swarm *swarm, struct device *device, const struct scene *scene, int layer,
                   const struct assets *assets, size_t block_limit, struct error *error)
{
    swarm->device = device;
    swarm->scene = scene;
    swarm->layer = &scene->layers[layer];
    swarm->lineage = lineage_of(scene, layer);
    swarm->samples = sample_count(scene, swarm->layer);
    swarm->uniforms = buffer_create(sizeof swarm->block);

    struct features *features = &swarm->features;
    struct table table = {0};
    bool prepared = true;
    if (swarm->layer->type == LAYER_MORPH) {
        features->morph = true;
        swarm->cells = (struct cells){.device = device,
                                      .scene = scene,
                                      .layer = swarm->layer,
                                      .assets = assets,
                                      .block_limit = block_limit};
        prepared = cells_prepare(&swarm->cells, &swarm->block, &table, error);
    } else {
        swarm->count = emitter_particle_count(scene, layer);
        swarm->generations = (uint)fmin(emitter_generations(scene, layer), LAYER_MAX_PARTICLES);
        features->generations = swarm->generations > 1;
        features->loop = scene->loop;
        features->trail = swarm->layer->emitter.trail.length > 0;
        features->twinkle = swarm->layer->emitter.twinkle.amount > 0;
    }
    prepared =
        prepared && prepare_shape(swarm, assets, error) &&
        sources_prepare(&swarm->block, features, &table, scene, &swarm->lineage, assets, error) &&
        table_upload(&table, &swarm->table, error);
    free(table.texels);
    return prepared;
}

void swarm_release(struct swarm *swarm)
{
    cells_release(&swarm->cells);
    glDeleteBuffers(1, &swarm->uniforms);
    glDeleteTextures(1, &swarm->table);
    glDeleteTextures(1, &swarm->sprite);
}

bool swarm_advance(struct swarm *swarm, struct shutter frame, struct shutter part,
                   struct error *error)
{
    glBindBufferBase(GL_UNIFORM_BUFFER, UNIFORMS_LAYER, swarm->uniforms);
    texture_bind(TEXTURE_TABLE, swarm->table);
    texture_bind(TEXTURE_PICTURE, swarm->sprite);
    sources_update(&swarm->block, swarm->scene, &swarm->lineage, part.close);
    if (swarm->layer->type == LAYER_MORPH)
        return cells_advance(&swarm->cells, &swarm->block, frame, part, error);
    schedule_fill(&swarm->block.schedule, swarm->scene, &swarm->lineage, swarm->generations,
                  part.close);
    return true;
}

void swarm_send(const struct swarm *swarm)
{
    size_t size = offsetof(layer_block, sources) + swarm->lineage.depth * sizeof(source_block);
    buffer_write(swarm->uniforms, 0, size, &swarm->block);
}

bool swarm_next_chunk(const struct swarm *swarm, struct chunk *chunk, uint most)
{
    if (swarm->layer->type == LAYER_MORPH) {
        if (chunk->next == swarm->cells.chunk_count)
            return false;
        const struct cell_chunk *cells = &swarm->cells.chunks[chunk->next];
        *chunk = (struct chunk){cells->first, cells->count, cells->buffer, chunk->next + 1};
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, STORAGE_CELLS, chunk->cells);
    } else {
        chunk->first += chunk->count;
        uint64_t left = swarm->count - chunk->first;
        chunk->count = left < most ? (uint)left : most;
        if (left == 0)
            return false;
    }
    glUniform2ui(0, chunk->first, chunk->count);
    return true;
}
