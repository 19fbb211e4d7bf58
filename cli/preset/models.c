#include "cli/preset/models.h"

#include "cli/base/suggest.h"
#include "cli/media/model/model.h"
#include "cli/media/model/model_links.h"
#include "cli/media/model/sculpture.h"
#include "cli/preset/picture_keys.h"

static bool read_sculpture(struct reader *reader, const struct node *node, struct picture *draft)
{
    draft->path = node->text;
    for (int i = 0; sculpture_names[i]; i++) {
        if (g_str_equal(sculpture_names[i], node->text))
            draft->modelling.sculpture = i + 1;
    }
    if (draft->modelling.sculpture)
        return true;
    reader_fail(reader, node, "there is no built-in model \"%.80s\"", node->text);
    return suggest_in_error(reader->error, "", sculpture_names);
}

bool model_read(struct reader *reader, const struct node *node, const char *path,
                struct picture *draft)
{
    *draft = (struct picture){PICTURE_MODEL, path ? path : path_read(reader, node),
                              .place = place_text(reader->arena, node->place),
                              .modelling = draft->modelling};
    if (!draft->path)
        return false;
    if (g_str_has_prefix(node->text, ARTWORK_PREFIX))
        return read_sculpture(reader, node, draft);
    g_ptr_array_add(reader->inputs, (char *)draft->path);
    g_autoptr(GPtrArray) linked = model_linked_files(draft->path);
    draft->files = arena_allocate(reader->arena, linked->len * sizeof *draft->files);
    draft->file_count = (int)linked->len;
    for (guint i = 0; i < linked->len; i++) {
        draft->files[i] = arena_copy(reader->arena, linked->pdata[i]);
        g_ptr_array_add(reader->inputs, (char *)draft->files[i]);
    }
    return true;
}

const struct node *model_spell_out(struct arena *arena, const struct node *map)
{
    const struct node *image = node_find(map, "image");
    if (!image || image->kind != NODE_TEXT || !model_is_named(image->text) ||
        node_find(map, "model"))
        return map;
    struct node *copy = map_inherit(arena, map, NULL, "");
    node_find(copy, "image")->key = "model";
    return copy;
}

bool model_check_slide(struct reader *reader, const struct node *map)
{
    static const char *const own[] = {"model", "up",      "points", "bounds",
                                      "hold",  "scatter", "gather", NULL};
    for (const struct node *entry = map->first; entry; entry = entry->next) {
        if (!g_strv_contains(own, entry->key))
            return place_fail(entry->key_place, reader->error, "\"%s\" can't go with a model%s",
                              entry->key,
                              g_str_equal(entry->key, "caption") ? "; use a picture layer" : "");
    }
    return true;
}

void model_finish_morph(const struct node *node, const struct scene *scene, struct layer *layer)
{
    struct morph *morph = &layer->morph;
    for (int i = 0; i < morph->slide_count; i++) {
        const struct picture *picture = morph->slides[i].picture;
        morph->has_models |= picture && picture->kind == PICTURE_MODEL;
    }
    if (!morph->has_models)
        return;
    if (!node_find(node, "blend"))
        layer->blend = BLEND_SOLID;
    if (!node_find(node, "light")) {
        layer->lit = scene->lights.count > 0;
        layer->light.present = !layer->lit;
    }
}

bool model_finish_birth(struct reader *reader, const struct node *node, struct birth *birth)
{
    if (birth->shape != BIRTH_MODEL)
        return true;
    struct picture draft = {.modelling.up = birth->up};
    reader->key = "model";
    if (!model_read(reader, node_find(node_find(node, "birth"), "model"), NULL, &draft))
        return false;
    birth->picture = picture_keep(reader, &draft, NULL, NULL);
    return true;
}
