#include "gles/system/swarm.h"

#include "gles/device/buffer_window.h"
#include "gles/device/storage.h"
#include "gles/system/sprite.h"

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

static bool prepare_shape(struct swarm *swarm, struct error *error)
{
    const struct layer *layer = swarm->layer;
    layer_block *block = &swarm->block;
    double aspect = 1;
    if (layer->shape == SHAPE_SPRITE &&
        !sprite_upload(&layer->sprite, &swarm->shop->assets, block, &swarm->sprite, &aspect, error))
        return false;
    if (layer->shape == SHAPE_SPRITE)
        swarm->sprite_reel = sprite_open_reel(&layer->sprite, &swarm->shop->assets, block);
    aspect *= layer->shape == SHAPE_CUBE ? 1 : layer->aspect;
    block->half_size[0] = (float)(0.5 * fmin(1, aspect));
    block->half_size[1] = (float)(0.5 * fmin(1, 1 / aspect));

    double firm = (1 - layer->softness) * (1 - layer->softness);
    block->softness = (float)layer->softness;
    block->fill = (float)(firm + (1 - firm) * (0.5 - 0.25 * layer->softness));
    double spanned = (double)block->half_size[0] * block->half_size[1];
    swarm->unit_area = layer->shape == SHAPE_CUBE   ? 1.5
                       : layer->shape == SHAPE_DISC ? M_PI * spanned * block->fill
                                                    : 4 * spanned;
    const struct emitter *emitter = &layer->emitter;
    if (emitter->density > 0)
        block->sources[swarm->lineage.depth - 1].values[VALUE_SIZE].low[0] =
            (float)sqrt(emitter->density / ((double)emitter->count * swarm->unit_area));
    block->sized = layer->has_size;
    block->sample_share = 1.0F / (float)swarm->samples;

    struct features *features = &swarm->all.features;
    features->blend = layer->blend;
    features->shape = layer->shape;
    features->dense = emitter->density > 0 && layer->blend == BLEND_VOLUME;
    features->glint = layer->light.glint > 0;
    features->lit = layer->light.present;
    if (!value_is_zero(&layer->angle) || !value_is_zero(&layer->spin))
        features->spin = layer->tumble ? SPIN_TUMBLE : SPIN_FLAT;
    return true;
}

static bool prepare_formulas(struct swarm *swarm, struct table *table, struct error *error)
{
    struct formula_use uses[SOURCES_MAX_FORMULAS];
    int count = sources_list_formulas(uses, swarm->shop->scene, &swarm->lineage);
    swarm->all.features.steady |= count > 0;
    return count == 0 || (swarm->formulas = formula_set_create(swarm->shop->device, uses, count,
                                                               table, &swarm->all.features, error));
}

bool swarm_prepare(struct swarm *swarm, const struct workshop *shop, int layer, struct error *error)
{
#define ENTRY(NAME, name) &name##_system,
    static const struct system *const systems[] = {LAYER_TYPES(ENTRY)};
    swarm->shop = shop;
    swarm->layer = &shop->scene->layers[layer];
    swarm->system = systems[swarm->layer->type];
    swarm->lineage = lineage_of(shop->scene, layer);
    swarm->samples = sample_count(shop->scene, swarm->layer);
    swarm->uniforms = buffer_create(sizeof swarm->block);
    swarm->system_uniforms = buffer_create(swarm->system->uniforms_size);
    swarm->all.features.system = swarm->layer->type;
    if (!(swarm->state = calloc(1, swarm->system->state_size)))
        return error_out_of_memory(error);
    if (swarm->system->lay)
        return true;

    struct table table = {0};
    sources_prepare(&swarm->block, &swarm->all.features, &table, shop->scene, &swarm->lineage);
    bool prepared = prepare_formulas(swarm, &table, error) &&
                    swarm->system->prepare(swarm, &table, error) && prepare_shape(swarm, error) &&
                    table_upload(&table, &swarm->table, error);
    free(table.texels);
    return prepared;
}

void swarm_release(struct swarm *swarm)
{
    if (swarm->state && swarm->system->release)
        swarm->system->release(swarm);
    free(swarm->state);
    reel_close(&swarm->sprite_reel);
    formula_set_destroy(swarm->formulas);
    glDeleteBuffers(2, (GLuint[]){swarm->uniforms, swarm->system_uniforms});
    glDeleteTextures(2, (GLuint[]){swarm->table, swarm->sprite});
}

void swarm_bind(const struct swarm *swarm)
{
    glBindBufferBase(GL_UNIFORM_BUFFER, UNIFORMS_LAYER, swarm->uniforms);
    glBindBufferBase(GL_UNIFORM_BUFFER, UNIFORMS_SYSTEM, swarm->system_uniforms);
    texture_bind(TEXTURE_TABLE, swarm->table);
    texture_bind(TEXTURE_PICTURE, swarm->sprite);
    if (swarm->formulas)
        formula_set_bind(swarm->formulas);
}

bool swarm_advance(struct swarm *swarm, struct shutter frame, struct shutter part,
                   struct error *error)
{
    swarm_bind(swarm);
    const struct scene *scene = swarm->shop->scene;
    if (swarm->sprite_reel &&
        !sprite_follow(swarm->sprite_reel, swarm->sprite, scene,
                       clock_local(scene, frame.close, swarm->layer->delay), &swarm->block, error))
        return false;
    sources_update(&swarm->block, swarm->shop->scene, &swarm->lineage, part);
    if (swarm->formulas)
        formula_set_time(swarm->formulas, part);
    return swarm->system->advance(swarm, frame, part, error);
}

void swarm_send(const struct swarm *swarm)
{
    size_t size = offsetof(layer_block, sources) + swarm->lineage.depth * sizeof(source_block);
    buffer_write(swarm->uniforms, 0, size, &swarm->block);
    buffer_write(swarm->system_uniforms, 0, swarm->system->uniforms_size, swarm->state);
    int grains = swarm->layer->morph.grains > 1 ? swarm->layer->morph.grains : 1;
    if (swarm->formulas)
        formula_set_send(swarm->formulas, swarm->shop->scene, swarm->heads.count / grains);
}

// Moves an id on to the next that may be alive, and returns where its run ends.
static uint64_t skip_dead(const struct live_places *live, uint *id, uint64_t count)
{
    uint64_t each = count / live->total, end = each * ((uint64_t)live->first + live->count);
    if (end > count + *id)
        return end - count;
    uint start = (uint)(each * live->first) / live->stride * live->stride;
    *id = *id < start ? start : *id;
    return !live->count ? 0 : end < count ? end : count;
}

bool swarm_yields_often(const struct swarm *swarm)
{
    return swarm->shop->options.abandons && swarm->shop->device->software;
}

bool swarm_next_chunk(struct swarm *swarm, struct chunk *chunk, uint64_t count, uint most)
{
    if (swarm->layer->hidden || swarm->shop->pace->abandoned)
        return false;
    chunk->first += chunk->count;
    if (swarm->live.total)
        count = skip_dead(&swarm->live, &chunk->first, count);
    if (chunk->first >= count)
        return false;
    if (swarm_yields_often(swarm) && most > CHUNK_MOST / 16)
        most = CHUNK_MOST / 16;
    chunk->count = count - chunk->first < most ? (uint)(count - chunk->first) : most;
    if (swarm->stored) {
        swarm->system->find_chunk(swarm, chunk);
        window_bind(swarm->shop->device, WINDOW_CELLS, STORAGE_CELLS, chunk->buffer);
    }
    glUniform2ui(UNIFORM_CHUNK, chunk->first, chunk->count);
    return true;
}
