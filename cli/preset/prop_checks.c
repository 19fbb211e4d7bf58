#include "cli/preset/prop_checks.h"

#include "cli/media/player.h"
#include "gles/scene/stepping.h"

static const struct node *item_of(const struct node *list, int index)
{
    const struct node *item = list->kind == NODE_LIST ? list->first : list;
    while (index-- > 0)
        item = item->next;
    return item;
}

static bool check_collider(struct reader *reader, const struct node *node,
                           const struct collider *collider)
{
    if (picture_moves(collider->picture))
        return place_fail(node->place, reader->error,
                          "collide: a collider can't be a video; use a still, and move it with "
                          "\"position\"");
    if (collider->shape == COLLIDER_PLANE)
        return true;
    int sides = (value_greatest(&collider->size, 0) > 0) + (value_greatest(&collider->size, 1) > 0);
    return sides >= (collider->shape == COLLIDER_BOX ? 1 : 2) ||
           place_fail(node->place, reader->error,
                      "collide: this collider is empty; give its \"size\" a width and a height");
}

static bool check_lineage(struct reader *reader, const struct node *node, const struct scene *scene,
                          int layer)
{
    if (stepping_shutter_steps(scene) * stepping_cost(scene, layer) > STEPPING_BUDGET)
        return place_fail(node->place, reader->error,
                          "the shutter is open for too many of this layer's steps; it may be open "
                          "for %.2f s",
                          STEPPING_BUDGET / (stepping_cost(scene, layer) * STEPS_A_SECOND) -
                              STEPPING_SPARE / STEPS_A_SECOND);
    for (int i = layer; i >= 0; i = scene->layers[i].emitter.parent) {
        if (props_kept_steps(scene, layer, i) * props_texels(&scene->layers[i].emitter) >
            PROPS_MAX_TEXELS)
            return place_fail(node->place, reader->error,
                              "a frame needs the places of moving attractors and colliders for too "
                              "long; shorten %s",
                              scene->loop ? "the loop" : "a life or the trail");
    }
    return true;
}

bool props_check(struct reader *reader, const struct node *node, const struct scene *scene,
                 int layer)
{
    const struct emitter *emitter = &scene->layers[layer].emitter;
    const struct collider *colliders = emitter->colliders.items;
    for (int i = 0; i < emitter->colliders.count; i++) {
        if (!check_collider(reader, item_of(node_find(node, "collide"), i), &colliders[i]))
            return false;
    }
    if (emitter->spawn == SPAWN_HIT && !scene->layers[emitter->parent].emitter.colliders.count)
        return place_fail(node_find(node, "on")->place, reader->error,
                          "this child is never born, since its parent has no \"collide\"; for a "
                          "floor, give that {shape: plane, position: [0, -0.5]}");
    return stepping_cost(scene, layer) == 0 || check_lineage(reader, node, scene, layer);
}
