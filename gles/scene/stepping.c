#include "gles/scene/stepping.h"

#include "gles/scene/clock.h"
#include "shaders/step/contact_layout.h"

#include <math.h>

enum { FIELD_TURNS = 96 }; // of a flow's waves, of attractors and of searches among keyframes

int props_solid_count(const struct emitter *emitter)
{
    return emitter->colliders.count ? emitter->colliders.count + emitter->floor.present : 0;
}

static int step_cost(const struct emitter *emitter)
{
    const struct collider *colliders = emitter->colliders.items;
    int probes = emitter->colliders.count && emitter->floor.present ? SMOOTH_PROBES + 1 : 0;
    for (int i = 0; i < emitter->colliders.count; i++)
        probes += (colliders[i].shape == COLLIDER_PICTURE ? PICTURE_PROBES : SMOOTH_PROBES) + 1;
    return emitter_is_stepped(emitter) ? FIELD_TURNS + MOST_CONTACTS * probes : 0;
}

double stepping_cost(const struct scene *scene, int layer)
{
    double cost = 0;
    for (int i = layer; i >= 0; i = scene->layers[i].emitter.parent)
        cost = fmax(cost, step_cost(&scene->layers[i].emitter));
    return cost;
}

double stepping_shutter_steps(const struct scene *scene)
{
    struct shutter shutter = clock_shutter(scene, 0);
    return flicks_to_seconds(shutter.close - shutter.open) * STEPS_A_SECOND + STEPPING_SPARE;
}

double stepping_loop_steps(const struct scene *scene)
{
    return fmax(1, round(flicks_to_seconds(clock_length(scene)) * STEPS_A_SECOND));
}

int props_texels(const struct emitter *emitter)
{
    int used =
        ATTRACTOR_TEXELS * emitter->attractors.count + COLLIDER_TEXELS * props_solid_count(emitter);
    int texels = used > 0;
    while (texels < used)
        texels *= 2;
    return texels;
}

static bool props_move(const struct emitter *emitter)
{
    const struct attractor *attractor = emitter->attractors.items;
    const struct collider *collider = emitter->colliders.items;
    bool moves = false;
    for (int i = 0; i < emitter->attractors.count; i++, attractor++)
        moves |= attractor->position.timed || attractor->axis.timed || attractor->strength.timed ||
                 attractor->swirl.timed || attractor->radius.timed;
    for (int i = 0; i < emitter->colliders.count; i++, collider++)
        moves |= collider->position.timed || collider->size.timed || collider->rotation.timed;
    return moves;
}

double props_kept_steps(const struct scene *scene, int layer, int ancestor)
{
    if (!props_move(&scene->layers[ancestor].emitter))
        return 1;
    if (scene->loop)
        return stepping_loop_steps(scene);
    double reach = 2 * scene->layers[layer].emitter.trail.length;
    for (int i = layer; i >= ancestor; i = scene->layers[i].emitter.parent)
        reach += value_greatest(&scene->layers[i].emitter.life, 0);
    return ceil(reach * STEPS_A_SECOND * 1.0001 + 2 * STEPPING_SPARE);
}

bool emitter_is_untimed(const struct scene *scene, const struct emitter *emitter)
{
    if (emitter->parent < 0)
        return false;
    const struct emitter *parent = &scene->layers[emitter->parent].emitter;
    return (parent->colliders.count && emitter->spawn != SPAWN_PATH) ||
           emitter_is_untimed(scene, parent);
}
