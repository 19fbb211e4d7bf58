#include "cli/preview/outline.h"

#include "cli/preset/keys.h"

// As --set writes it. Free it with g_free.
static char *path_of(const struct scene *scene, int layer)
{
    int parent = scene->layers[layer].emitter.parent, elders = 0;
    for (int i = 0; i < layer; i++)
        elders += scene->layers[i].emitter.parent == parent;
    if (parent < 0)
        return g_strdup_printf("layers.%d", elders);
    g_autofree char *above = path_of(scene, parent);
    return g_strdup_printf("%s.children.%d", above, elders);
}

static char *id_of(const struct scene *scene, int layer)
{
    return scene->layers[layer].name ? g_strdup(scene->layers[layer].name) : path_of(scene, layer);
}

cJSON *outline_describe(const struct scene *scene)
{
    cJSON *list = cJSON_CreateArray();
    for (int i = 0; i < scene->layer_count; i++) {
        const struct layer *layer = &scene->layers[i];
        int depth = 0;
        for (int up = layer->emitter.parent; up >= 0; up = scene->layers[up].emitter.parent)
            depth++;
        g_autofree char *id = id_of(scene, i);
        cJSON *item = cJSON_CreateObject();
        cJSON_AddItemToObject(item, "id", json_of_text(id));
        cJSON_AddBoolToObject(item, "named", layer->name != NULL);
        cJSON_AddStringToObject(item, "type", layer_type_names[layer->type]);
        cJSON_AddNumberToObject(item, "depth", depth);
        cJSON_AddBoolToObject(item, "hidden", layer->hidden);
        cJSON_AddItemToArray(list, item);
    }
    return list;
}

static const cJSON *find_switch(const struct scene *scene, int layer, const cJSON *choices,
                                const char *group)
{
    g_autofree char *id = id_of(scene, layer);
    return choices_get(choices, group, id);
}

void outline_add_sets(const struct scene *scene, const cJSON *choices, GPtrArray *sets)
{
    bool has_solo = false;
    for (int i = 0; i < scene->layer_count; i++)
        has_solo |= cJSON_IsTrue(find_switch(scene, i, choices, "solo"));
    for (int i = 0; i < scene->layer_count; i++) {
        const cJSON *chosen = find_switch(scene, i, choices, "hidden");
        bool hidden = has_solo ? !cJSON_IsTrue(find_switch(scene, i, choices, "solo"))
                      : chosen ? cJSON_IsTrue(chosen)
                               : scene->layers[i].hidden;
        g_autofree char *path = path_of(scene, i);
        if (hidden != scene->layers[i].hidden)
            g_ptr_array_add(sets, g_strdup_printf("%s.hidden=%s", path, hidden ? "true" : "false"));
    }
}
