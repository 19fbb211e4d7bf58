#include "cli/preset/lives.h"

#include "cli/base/warning.h"

#include <math.h>

enum { STEPPED_MAX_ANCESTRY = 36000 }; // seconds

// Seeking rests on the longest life, so a formula's must be known.
static bool bound_life(struct reader *reader, const struct node *life, struct emitter *emitter)
{
    struct value_entry *bounds = emitter->life.entries;
    formula_bound(emitter->life.formula, (double)emitter->count, bounds->low, bounds->high);
    return bounds->high[0] < SCENE_MAX_SECONDS ||
           reader_fail(reader, life,
                       "there is no telling how long this can be; limit it, as in min(..., 5)");
}

bool life_finish(struct reader *reader, const struct node *node, const struct scene *scene,
                 struct emitter *emitter)
{
    static const char *const rebirths[] = {"repeat", "every", "reseed", "prewarm"};
    const struct node *life = node_find(node, "life");
    reader->key = "life";
    if (emitter->parent >= 0 && emitter->spawn == SPAWN_DEATH &&
        scene->layers[emitter->parent].emitter.life.forever &&
        !scene->layers[emitter->parent].emitter.colliders.count)
        return place_fail(node->place, reader->error,
                          "this child is never born, since its parent lives for ever; give it "
                          "\"on: path\"");
    if (!emitter->life.forever)
        return !emitter->life.formula || bound_life(reader, life, emitter);

    if (emitter->parent >= 0)
        return reader_fail(reader, life,
                           "a child can't live for ever; give it a number of seconds");
    if (scene->loop && emitter_is_stepped(emitter))
        return reader_fail(reader, life,
                           "a stepped particle never comes back to where it began, so in a loop it "
                           "can't live for ever; give it a life, or move it with \"offset\"");
    for (size_t i = 0; i < G_N_ELEMENTS(rebirths); i++) {
        const struct node *key = node_find(node, rebirths[i]);
        if (key)
            idle_note(reader, key, "\"life\" is other than \"forever\"");
    }
    emitter->repeat = emitter->prewarm = false;
    emitter->every = 0;
    return true;
}

static bool turns_wholly(const struct value *speed, double seconds)
{
    double least = value_least(speed, 0);
    return speed->formula ||
           (least == value_greatest(speed, 0) && fabs(remainder(least * seconds, 360)) < 0.01);
}

// The key, if any, that leaves a particle elsewhere at the loop's end than at its start.
static const char *loop_breaker(const struct layer *layer, double length)
{
    const struct emitter *emitter = &layer->emitter;
    bool circles = turns_wholly(&emitter->orbit.speed, length) && emitter->orbit.falloff == 0;
    return !value_is_zero(&emitter->velocity)       ? "velocity"
           : !value_is_zero(&emitter->speed)        ? "speed"
           : !value_is_zero(&emitter->radial_speed) ? "radial_speed"
           : !value_is_zero(&emitter->acceleration) ? "acceleration"
           : emitter->turbulence.strength != 0      ? "turbulence"
           : !circles                               ? "orbit"
           : !turns_wholly(&layer->spin, length)    ? "spin"
                                                    : NULL;
}

// How long before the clip the first particle is born.
static double head_start(const struct layer *layer)
{
    const struct emitter *emitter = &layer->emitter;
    double first = fmin(emitter->start[0], emitter->start[1]);
    for (int i = 0; i < emitter->bursts.count; i++)
        first = i ? fmin(first, emitter->bursts.times[i]) : emitter->bursts.times[i];
    return fmax(-(first + layer->delay), 0);
}

bool forever_settle(struct reader *reader, const struct node *node, struct scene *scene, int layer)
{
    struct emitter *emitter = &scene->layers[layer].emitter;
    double early = scene->loop ? 0 : head_start(&scene->layers[layer]);
    double length = fmin(clip_length(scene) + early, SCENE_MAX_SECONDS);
    emitter->life.entries->low[0] = emitter->life.entries->high[0] = length;
    const char *breaker = scene->loop ? loop_breaker(&scene->layers[layer], length) : NULL;
    if (breaker)
        warn("%s: \"%s\" breaks the loop, since a particle that lives for ever jumps back to its "
             "start; move it with \"offset\" and phase",
             place_text(reader->arena, node_find(node, breaker)->key_place), breaker);
    reader->key = "life";
    return !emitter_is_stepped(emitter) || length <= STEPPED_MAX_LIFE ||
           reader_fail(reader, node_find(node, "life"),
                       "a frame steps each particle from its birth, so a stepped emitter can live "
                       "for ever only in a clip of up to %d s, counted from that birth",
                       STEPPED_MAX_LIFE);
}

// Steps are counted in floats from the root's birth, and past 2^24 they would stand still.
bool ancestors_check(struct reader *reader, const struct node *node, const struct scene *scene,
                     int layer)
{
    const struct emitter *own = &scene->layers[layer].emitter;
    double lives = 0;
    for (int i = own->parent; i >= 0 && scene->layers[i].type == LAYER_EMITTER;
         i = scene->layers[i].emitter.parent)
        lives += value_greatest(&scene->layers[i].emitter.life, 0);
    return !emitter_is_stepped(own) || lives <= STEPPED_MAX_ANCESTRY ||
           place_fail(node->place, reader->error,
                      "a stepped child is timed from its eldest ancestor's birth, so its "
                      "ancestors' lives may add up to at most %d s",
                      STEPPED_MAX_ANCESTRY);
}
