// A picture layer holds its picture's keys among its own.
#include "cli/base/warning.h"
#include "cli/preset/picture_keys.h"

static bool is_black(const double color[4])
{
    return color[0] == 0 && color[1] == 0 && color[2] == 0;
}

// What a colour would change besides the picture itself, or NULL. Black stays black.
static const char *stained_backing(const struct picture *picture)
{
    const struct dressing *dressing = &picture->dressing;
    if (dressing->outline.present && !is_black(dressing->outline.color))
        return "outline";
    if (dressing->plate.present && !is_black(dressing->plate.color))
        return "plate";
    const char *backing = NULL;
    for (int i = 0; !backing && i < picture->part_count; i++)
        backing = stained_backing(picture->parts[i]);
    return backing;
}

// A colour that changes is a fade or a flash, and is meant for all of it.
static void warn_of_stain(struct reader *reader, const struct node *node, const struct layer *layer)
{
    const struct value *color = &layer->color;
    const char *backing = stained_backing(layer->overlay.picture);
    const double *rgb = color->entries->low;
    if (backing && color->count == 1 && !color->formula && rgb[0] * rgb[1] * rgb[2] < 1)
        warn("%s: a layer's \"color\" multiplies its %s too; \"tint\" colours only the letters or "
             "the image",
             place_text(reader->arena, node_find(node, "color")->key_place), backing);
}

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
    if (picture_is_empty(&picture))
        return true;
    overlay->picture = picture_keep(reader, &picture, NULL, NULL);
    warn_of_stain(reader, layer, &draft->layer);
    return true;
}

static bool settle(struct reader *reader, const struct node *node, struct scene *scene, int layer)
{
    (void)reader, (void)node, (void)scene, (void)layer;
    return true;
}

const struct layer_kind overlay_kind = {&overlay_section, finish, settle};
