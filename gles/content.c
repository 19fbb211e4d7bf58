#include "gles/content.h"

#include <string.h>

static uint64_t mixed(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    hash = (hash ^ hash >> 29) * UINT64_C(0xbf58476d1ce4e5b9);
    return hash ^ hash >> 32;
}

static uint64_t with_value(uint64_t hash, const struct scene *scene,
                           const struct timed_value *timed, struct shutter shutter)
{
    const struct value *value = &timed->keys;
    double open = clock_timed(scene, timed, shutter.open);
    double close = clock_timed(scene, timed, shutter.close);
    bool hidden = !value_is_monotonic(value, open, close);
    // A formula may do anything within the shutter, or for any one particle.
    if (value->formula)
        hidden = value->formula->depends & ON_TIME &&
                 (formula_is_drawn(value->formula) || shutter.open != shutter.close);
    hash = mixed(hash, hidden ? shutter.close + 1 : 0);
    for (int end = 0; end < 2; end++) {
        struct value_entry entry = clock_read(scene, value, end ? shutter.close : shutter.open);
        uint64_t words[8];
        memcpy(words, entry.low, sizeof entry.low);
        memcpy(words + 4, entry.high, sizeof entry.high);
        for (int i = 0; i < 8; i++)
            hash = mixed(hash, words[i]);
    }
    return hash;
}

uint64_t content_of(const struct scene *scene, const struct swarm *swarms, struct shutter shutter)
{
    uint64_t hash = scene->has_footage ? mixed(1, shutter.close) : 1;
    for (int i = 0; i < scene->timed_count; i++)
        hash = with_value(hash, scene, &scene->timed[i], shutter);
    for (int i = 0; i < scene->layer_count; i++)
        hash = mixed(hash, swarms[i].system->moment(&swarms[i], shutter.close));
    return hash;
}
