// Reads the layers into one list, in which each child follows its parent.
#include "cli/base/suggest.h"
#include "cli/preset/bounds.h"
#include "cli/preset/formula/formulas.h"
#include "gles/base/maths.h"

#include <math.h>
#include <string.h>

// Where a layer stands among the others.
struct lineage {
    int parent; // an index, or -1
    int index;  // among its siblings
    int depth;
};

static bool read_siblings(struct reader *reader, const struct node *list, struct scene_draft *draft,
                          struct lineage lineage);

// Siblings are counted rather than layers, so that a new child reshuffles no later layer.
static uint32_t layer_seed(const struct scene_draft *draft, const struct layer_draft *own,
                           struct lineage lineage)
{
    uint32_t hash = maths_hash(maths_hash(draft->seed + 0x9e3779b9U) ^ own->seed);
    if (own->layer.name) {
        for (const char *letter = own->layer.name; *letter; letter++)
            hash = maths_hash(hash + (unsigned char)*letter);
        return hash;
    }
    if (lineage.parent >= 0)
        hash = maths_hash(hash + draft->scene.layers[lineage.parent].seed);
    return maths_hash(hash + 256 + (uint32_t)lineage.index);
}

static bool check_name(struct reader *reader, const struct scene *scene, const char *name,
                       const struct node *node)
{
    reader->key = "name";
    bool plain = strlen(name) <= PRESET_MAX_NAME && name[strspn(name, "0123456789")];
    for (const char *letter = name; *letter; letter++)
        plain &= g_ascii_isalnum(*letter) || strchr("-_ ", *letter) || (*letter & 0x80);
    if (!plain)
        return reader_fail(reader, node,
                           "a name is up to %d letters, digits, spaces, hyphens and underscores, "
                           "and not a number",
                           PRESET_MAX_NAME);
    for (int i = 0; i < scene->layer_count; i++) {
        if (g_strcmp0(scene->layers[i].name, name) == 0)
            return reader_fail(reader, node, "\"%s\" already names the layer at %s", name,
                               place_text(reader->arena, reader->origins[i].node->place));
    }
    return true;
}

static bool fail_type(struct reader *reader, const struct node *node)
{
    const struct node *type = node_find(node, "type");
    if (!type)
        return place_fail(node->place, reader->error,
                          "a layer needs \"type: emitter\", \"type: morph\", \"type: picture\" or "
                          "\"type: points\"");
    place_fail(type->place, reader->error, "a layer's type can't be %s",
               node_describe(reader->arena, type));
    return suggest_in_error(reader->error, type->text ? type->text : "", layer_type_names);
}

static void choose_light(const struct node *light, const struct scene *scene, struct layer *layer)
{
    bool is_matter =
        layer->blend == BLEND_VOLUME || (layer->type == LAYER_CLOUD && layer->blend == BLEND_SOLID);
    bool asks = light ? light->kind == NODE_TEXT && layer->light.present : is_matter;
    layer->lit = asks && scene->lights.count > 0;
    layer->light.present &= !layer->lit;
}

static bool read_layer(struct reader *reader, const struct node *node, struct scene_draft *draft,
                       struct lineage lineage)
{
    struct scene *scene = &draft->scene;
    if (scene->layer_count == SCENE_MAX_LAYERS)
        return place_fail(node->place, reader->error,
                          "a preset may have at most %d layers, children counted",
                          SCENE_MAX_LAYERS);
    if (lineage.depth == EMITTER_MAX_DEPTH)
        return place_fail(node->place, reader->error, "children may go at most %d generations deep",
                          EMITTER_MAX_DEPTH - 1);
    int type = lineage.depth ? LAYER_EMITTER : layer_type_of(node);
    if (type < 0)
        return fail_type(reader, node);
    const struct section *section =
        lineage.depth ? section_find(reader->origins[lineage.parent].section, "children")->section
                      : layer_kinds[type]->section;
    struct layer_draft own = {.layer = {.type = type}};
    struct layer *layer = &own.layer;
    layer->emitter = (struct emitter){.parent = lineage.parent, .stop = INFINITY};
    reader->layer = scene->layer_count;
    reader->in_morph = type == LAYER_MORPH || type == LAYER_CLOUD; // both know `picture`
    if (!lets_open(reader, node) || !section_read(reader, section, node, section->defaults, &own) ||
        !lets_check(reader, node))
        return false;
    if (layer->name) {
        // The name seeds the layer, so both ways of encoding an accent must give the same one.
        layer->name =
            arena_adopt(reader->arena, g_utf8_normalize(layer->name, -1, G_NORMALIZE_NFC));
        if (!check_name(reader, scene, layer->name, node_find(node, "name")))
            return false;
    }

    choose_light(node_find(node, "light"), scene, layer);
    layer->seed = layer_seed(draft, &own, lineage);
    if (!layer_kinds[type]->finish(reader, node, scene, &own))
        return false;

    int index = scene->layer_count++;
    scene->layers[index] = *layer;
    reader->origins[index] = (struct layer_origin){node, section};
    return read_siblings(reader, node_find(node, "children"), draft,
                         (struct lineage){.parent = index, .depth = lineage.depth + 1});
}

static bool read_siblings(struct reader *reader, const struct node *list, struct scene_draft *draft,
                          struct lineage lineage)
{
    if (list && list->kind != NODE_LIST)
        return place_fail(list->place, reader->error,
                          "%s: expected a list, not %s; start each item with \"- \"", list->key,
                          node_describe(reader->arena, list));
    const struct let_scope *lets = reader->lets;
    for (const struct node *node = list ? list->first : NULL; node; node = node->next) {
        if (!read_layer(reader, node, draft, lineage))
            return false;
        reader->lets = lets;
        lineage.index++;
    }
    return true;
}

bool layers_read(struct reader *reader, const struct node *list, struct scene_draft *draft)
{
    draft->scene.seed = draft->seed;
    draft->scene.layers = arena_allocate(reader->arena, SCENE_MAX_LAYERS * sizeof(struct layer));
    return read_siblings(reader, list, draft, (struct lineage){.parent = -1});
}
