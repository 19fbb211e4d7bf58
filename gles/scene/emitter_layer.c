#include "gles/scene/clock.h"
#include "gles/scene/sparks.h"

#include <math.h>

bool emitter_is_stepped(const struct emitter *emitter)
{
    return emitter->flow.present || emitter->has_force || emitter->attractors.count ||
           emitter->colliders.count;
}

double emitter_burst_reach(const struct scene *scene, int layer)
{
    double reach = scene->layers[layer].emitter.trail.length;
    for (int i = layer; i >= 0; i = scene->layers[i].emitter.parent)
        reach += value_greatest(&scene->layers[i].emitter.life, 0);
    return reach * 1.000001 + 0.002; // for the rounding of lives to ticks and floats
}

static double most_bursts_within(const struct scene *scene, const struct bursts *bursts,
                                 double reach)
{
    double length = scene->loop ? flicks_to_seconds(clock_length(scene)) : 0;
    double rounds = scene->loop ? floor(reach / length) : 0;
    int most = 1, count = bursts->count;
    for (int first = 0, end = 0; first < count; first++) {
        while (end < count * (1 + scene->loop) &&
               bursts->times[end % count] + (end < count ? 0 : length) <=
                   bursts->times[first] + reach - rounds * length)
            end++;
        most = end - first > most ? end - first : most;
    }
    return most + rounds * count;
}

double emitter_generations(const struct scene *scene, int layer)
{
    if (sparks_eldest(scene, layer))
        return sparks_generations(scene, layer);
    const struct emitter *emitter = &scene->layers[layer].emitter;
    double outlast = emitter->trail.length;
    for (; emitter->parent >= 0; emitter = &scene->layers[emitter->parent].emitter)
        outlast += value_greatest(&emitter->life, 0);
    if (emitter->bursts.source)
        return most_bursts_within(scene, &emitter->bursts, emitter_burst_reach(scene, layer));

    // Lives that range down to nothing would need generations without end.
    double longest = value_greatest(&emitter->life, 0);
    double period = fmax(value_least(&emitter->life, 0), longest / EMITTER_LIFE_RATIO);
    period = fmax(period, emitter->every);
    if (period == 0 || !(emitter->repeat || scene->loop))
        return 1;
    return fmax(1, ceil((fmin(longest, period) + outlast) / fmax(period, EMITTER_LEAST_PERIOD)));
}

uint64_t emitter_particle_count(const struct scene *scene, int layer)
{
    const struct trail *trail = &scene->layers[layer].emitter.trail;
    double count =
        emitter_generations(scene, layer) * (trail->length > 0 ? trail->segments + 1 : 1);
    for (int i = layer; i >= 0; i = scene->layers[i].emitter.parent)
        count *= scene->layers[i].type == LAYER_MORPH
                     ? sparks_eldest(scene, layer)->emitter.sparks.cells
                     : (double)scene->layers[i].emitter.count *
                           fmax(scene->layers[i].emitter.hits.count, 1);
    return (uint64_t)fmin(count, LAYER_MAX_PARTICLES + 1);
}
