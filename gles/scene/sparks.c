#include "gles/scene/sparks.h"

#include <math.h>
#include <stddef.h>

const struct layer *sparks_eldest(const struct scene *scene, int layer)
{
    const struct layer *own = &scene->layers[layer];
    for (; own->emitter.parent >= 0; own = &scene->layers[own->emitter.parent]) {
        if (scene->layers[own->emitter.parent].type == LAYER_MORPH)
            return own;
    }
    return NULL;
}

// With a little to spare, since births and lives are rounded.
static int64_t outlast(const struct scene *scene, int layer)
{
    const struct layer *own = &scene->layers[layer];
    double seconds = own->emitter.trail.length;
    for (; own->emitter.parent >= 0; own = &scene->layers[own->emitter.parent])
        seconds += value_greatest(&own->emitter.life, 0);
    return flicks_from_seconds(seconds * 1.0001 + 0.002);
}

static int64_t travel(const struct slide *slide)
{
    return flicks_from_seconds(slide->scatter) + flicks_from_seconds(slide->gather);
}

bool sparks_next_shower(const struct scene *scene, int layer, struct shower *shower)
{
    const struct emitter *eldest = &sparks_eldest(scene, layer)->emitter;
    const struct morph *morph = &scene->layers[eldest->parent].morph;
    bool begun = shower->end != 0, landing = eldest->sparks.on == SPARKS_LAND;
    int64_t time = begun ? shower->origin + travel(&morph->slides[shower->transition]) : 0;
    for (int i = begun ? shower->transition + 1 : 0; i + 1 < morph->slide_count; i++) {
        const struct slide *slide = &morph->slides[i];
        int64_t scatter = flicks_from_seconds(slide->scatter);
        int64_t origin = time + flicks_from_seconds(slide->hold) - (slide->picture ? 0 : scatter);
        time = origin + travel(slide);
        if (slide[landing].picture) {
            *shower = (struct shower){i, origin, landing ? origin + scatter : origin,
                                      (landing ? time : origin + scatter) + outlast(scene, layer)};
            return true;
        }
    }
    return false;
}

double sparks_generations(const struct scene *scene, int layer)
{
    double most = 1;
    for (struct shower own = {0}; sparks_next_shower(scene, layer, &own);) {
        // It and those that begin while it shows, in this time round a loop or a later one.
        double count = 1;
        for (struct shower later = own;
             sparks_next_shower(scene, layer, &later) && later.first < own.end;)
            count++;
        int64_t length = clock_length(scene);
        for (struct shower next = {0}; scene->loop && sparks_next_shower(scene, layer, &next) &&
                                       next.first + length < own.end;)
            count += floor((double)(own.end - next.first) / (double)length);
        most = fmax(most, count);
    }
    return most;
}
