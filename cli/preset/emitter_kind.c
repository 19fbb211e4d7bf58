// What an emitter's keys must satisfy together, and the defaults that depend on others.
#include "cli/preset/keys_route.h"
#include "cli/preset/lives.h"
#include "cli/preset/models.h"
#include "cli/preset/prop_checks.h"
#include "cli/preset/videos.h"
#include "gles/scene/sparks.h"

static bool finish(struct reader *reader, const struct node *node, const struct scene *scene,
                   struct layer_draft *draft)
{
    struct layer *layer = &draft->layer;
    struct emitter *emitter = &layer->emitter;
    layer->has_size = true;
    if (emitter->parent >= 0) {
        layer->delay = scene->layers[emitter->parent].delay;
        layer->transform = scene->layers[emitter->parent].transform;
        emitter->repeat = emitter->reseed = true;
    }

    if (!life_finish(reader, node, scene, emitter))
        return false;
    if (!model_finish_birth(reader, node, &emitter->birth) || !routes_finish(reader, node, layer))
        return false;
    double longest = value_greatest(&emitter->life, 0);
    const struct node *every = node_find(node, "every");
    if (every && emitter->every < longest)
        return place_fail(every->place, reader->error,
                          "every: a slot holds one particle at a time, so this can't be less than "
                          "the longest life, %g s",
                          longest);
    const struct node *inherit = node_find(node, "inherit_velocity");
    if (inherit && emitter->parent < 0 && !emitter->position.timed &&
        !emitter->birth.route.along.timed && !emitter->follow.route.along.timed)
        return place_fail(inherit->key_place, reader->error,
                          "\"inherit_velocity\" has no effect unless \"position\" has keyframes, "
                          "or is a formula of time");
    if (inherit && emitter->parent >= 0 && scene->layers[emitter->parent].type == LAYER_MORPH)
        return place_fail(
            inherit->key_place, reader->error,
            "\"inherit_velocity\" has no effect, since a cell leaves and lands at rest");
    const struct node *turbulence = node_find(node, "turbulence");
    if (turbulence && turbulence->kind == NODE_MAP && !node_find(turbulence, "strength"))
        return place_fail(turbulence->place, reader->error, "turbulence needs \"strength\"");
    const struct node *density = node_find(node, "density");
    if (density && node_find(node, "size"))
        return place_fail(density->key_place, reader->error,
                          "give \"size\" or \"density\", not both");
    const struct node *flow = node_find(node, "flow");
    if (flow && flow->kind == NODE_MAP && !node_find(flow, "strength") &&
        !node_find(flow, "velocity"))
        return place_fail(flow->place, reader->error, "flow needs \"strength\" or \"velocity\"");
    if (emitter_is_stepped(emitter) && longest > STEPPED_MAX_LIFE)
        return place_fail(
            node_find(node, "life")->place, reader->error,
            "life: a frame steps each particle from its birth, so a stepped emitter's "
            "life may be at most %d s",
            STEPPED_MAX_LIFE);
    const double *axis = emitter->orbit.axis;
    if (axis[0] == 0 && axis[1] == 0 && axis[2] == 0)
        return place_fail(node_find(node_find(node, "orbit"), "axis")->place, reader->error,
                          "axis: a direction can't be zero");
    return bursts_read(reader, node, emitter);
}

static bool check_sparks(struct reader *reader, const struct node *node, const struct scene *scene,
                         int layer)
{
    const struct layer *eldest = sparks_eldest(scene, layer);
    if (!eldest)
        return true;
    double cells = eldest->emitter.sparks.cells > 1024 ? eldest->emitter.sparks.cells : 1024;
    if (cells * sparks_generations(scene, layer) > SPARKS_MAX_SITES)
        return place_fail(node->place, reader->error,
                          "the children of too many cells and pictures would show at once; lower "
                          "\"cells\", or shorten a life");
    return sparks_next_shower(scene, layer, &(struct shower){0}) ||
           place_fail(node->place, reader->error, "this child is never born, since no cell %s",
                      eldest->emitter.sparks.on == SPARKS_LAND ? "lands in a picture"
                                                               : "leaves a picture");
}

static bool settle(struct reader *reader, const struct node *node, struct scene *scene, int layer)
{
    struct emitter *emitter = &scene->layers[layer].emitter;
    if (emitter->life.forever && !forever_settle(reader, node, scene, layer))
        return false;
    double longest = value_greatest(&emitter->life, 0);
    bursts_settle(scene, emitter);
    // A loop lengthens each slot's period to fit, so only starts all through it give an even
    // stream.
    if (emitter->parent < 0 && !node_find(node, "start") && !emitter->life.forever)
        emitter->start[1] = scene->loop ? clip_length(scene) : longest;
    return check_fits_loop(reader, scene, node, "life", longest) &&
           ancestors_check(reader, node, scene, layer) &&
           check_sparks(reader, node, scene, layer) && props_check(reader, node, scene, layer) &&
           routes_check(reader, node, scene, layer) &&
           videos_check_birth(reader, node, scene, layer) &&
           check_fits_loop(reader, scene, node, "every", emitter->every) &&
           (emitter_particle_count(scene, layer) <= LAYER_MAX_PARTICLES ||
            place_fail(node->place, reader->error,
                       "this layer works out more than 2^31 particles for a frame, with its "
                       "parents, its trail's segments and the earlier lives that they "
                       "outlast; lower a count, or shorten a trail or a child's life"));
}

const struct layer_kind emitter_kind = {&emitter_section, finish, settle};
