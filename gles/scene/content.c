#include "gles/scene/content.h"

#include "gles/scene/timeline.h"

#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof(const struct value *))

static uint64_t mixed(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    hash = (hash ^ hash >> 29) * UINT64_C(0xbf58476d1ce4e5b9);
    return hash ^ hash >> 32;
}

// A curve is monotonic between keys, so it is still within the shutter if its ends agree and no key
// lies between them.
static uint64_t with_value(uint64_t hash, const struct scene *scene, const struct value *value,
                           struct shutter shutter, double delay)
{
    if (value->kind != VALUE_KEYS)
        return hash;
    double open = clock_key_time(scene, shutter.open, delay);
    double close = clock_key_time(scene, shutter.close, delay);
    bool crossed = open > close;
    for (int i = 0; i < value->count; i++)
        crossed = crossed || (open < value->entries[i].at && value->entries[i].at < close);
    hash = mixed(hash, crossed ? shutter.close : 0);
    for (int end = 0; end < 2; end++) {
        struct value_entry entry =
            clock_read(scene, value, end ? shutter.close : shutter.open, delay);
        uint64_t words[8];
        memcpy(words, entry.low, sizeof entry.low);
        memcpy(words + 4, entry.high, sizeof entry.high);
        for (int i = 0; i < 8; i++)
            hash = mixed(hash, words[i]);
    }
    return hash;
}

static uint64_t with_layer(uint64_t hash, const struct scene *scene, const struct layer *layer,
                           struct shutter shutter)
{
    if (layer->type == LAYER_EMITTER)
        return mixed(hash, shutter.close);
    struct moment moment =
        timeline_find(&layer->morph, clock_local(scene, shutter.close, layer->delay));
    hash = mixed(mixed(hash, moment.transition), moment.time + moment.ended);
    const struct value *values[] = {&layer->transform.position,
                                    &layer->transform.rotation,
                                    &layer->transform.scale,
                                    &layer->size,
                                    &layer->color,
                                    &layer->opacity,
                                    &layer->intensity,
                                    &layer->light.direction,
                                    &layer->light.color,
                                    &layer->light.ambient,
                                    &layer->morph.crossfade};
    for (size_t i = 0; i < COUNT(values); i++)
        hash = with_value(hash, scene, values[i], shutter, layer->delay);
    return hash;
}

uint64_t content_of(const struct scene *scene, struct shutter shutter)
{
    const struct camera *camera = &scene->camera;
    const struct value *values[] = {
        &camera->position, &camera->target,       &camera->fov,
        &camera->orbit,    &camera->tilt,         &camera->roll,
        &camera->aperture, &camera->focus,        &scene->background.color,
        &scene->exposure,  &scene->bloom.strength};
    uint64_t hash = 1;
    for (size_t i = 0; i < COUNT(values); i++)
        hash = with_value(hash, scene, values[i], shutter, 0);
    for (int i = 0; i < scene->layer_count; i++)
        hash = with_layer(hash, scene, &scene->layers[i], shutter);
    return hash;
}
