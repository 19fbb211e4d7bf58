// A picture layer holds its picture's keys among its own.
#include "cli/preset/picture_keys.h"

static bool finish(struct reader *reader, const struct node *layer, const struct scene *scene,
                   struct layer_draft *draft)
{
    (void)scene;
    struct overlay *overlay = &draft->layer.overlay;
    struct node *map = node_create(reader->arena, NODE_MAP, layer->place);
    for (const struct node *entry = layer->first; entry; entry = entry->next) {
        if (section_find(&overlay_section, entry->key) ==
            section_find(&picture_section, entry->key))
            map = map_inherit(reader->arena, map, layer, entry->key);
    }
    struct picture picture = {0};
    reader->key = OVERLAY_WORD;
    if (!picture_draft_read(reader, &picture_section,
                            map_align(reader->arena, map, overlay->framing.anchor), true, &picture))
        return false;
    if (!picture_is_empty(&picture))
        overlay->picture = picture_keep(reader, &picture, NULL, NULL);
    return true;
}

static bool settle(struct reader *reader, const struct node *node, struct scene *scene, int layer)
{
    (void)reader, (void)node, (void)scene, (void)layer;
    return true;
}

const struct layer_kind overlay_kind = {&overlay_section, finish, settle};
