// Reads one item of a morph's list: a picture, a glob or none, with its timing and its staging.
#include "cli/media/model/model.h"
#include "cli/media/player.h"
#include "cli/preset/bounds.h"
#include "cli/preset/models.h"
#include "cli/preset/picture_keys.h"

static bool add_slide(struct reader *reader, const struct node *node, struct slide slide,
                      GArray *slides)
{
    g_array_append_val(slides, slide);
    return ++reader->slide_count <= PRESET_MAX_SLIDES ||
           reader_fail(reader, node, "a preset may have at most %d slides", PRESET_MAX_SLIDES);
}

static bool read_none(struct reader *reader, const struct node *map, struct slide timing,
                      GArray *slides)
{
    static const char *const timings[] = {"image", "hold", "scatter", "gather", NULL};
    const char *key = reader->key;
    struct slide_draft draft = {.timing = timing};
    if (!section_read(reader, &slide_section, map, NULL, &draft))
        return false;
    reader->key = key;
    for (const struct node *entry = map->first; entry; entry = entry->next) {
        if (!g_strv_contains(timings, entry->key))
            return place_fail(entry->key_place, reader->error, "\"%s\" has no effect on none",
                              entry->key);
    }
    if (slides->len == 0 && !node_find(map, "hold"))
        draft.timing.hold = 0;
    return add_slide(reader, map, draft.timing, slides);
}

static struct slide stage(struct reader *reader, const struct slide_draft *draft,
                          const struct captioner *captioner, const struct picture *picture)
{
    struct slide slide = draft->timing;
    struct staging staging = draft->staging;
    slide.picture = picture;
    slide.zooms = staging.zoom[0] != staging.zoom[1];
    staging.caption = captioner_caption(reader, captioner, picture);
    slide.moves = picture_moves(picture) || picture_moves(staging.caption.picture);
    if (staging.caption.picture || staging.fill.kind != PAINT_NONE || slide.zooms ||
        staging.zoom[0] != 1)
        slide.staging = arena_adopt(reader->arena, g_memdup2(&staging, sizeof staging));
    return slide;
}

// Without a path, the node names it.
static bool add_model(struct reader *reader, const struct node *node, const char *path,
                      struct slide_draft draft, GArray *slides)
{
    if (!model_read(reader, node, path, &draft.picture))
        return false;
    draft.timing.picture = picture_keep(reader, &draft.picture, NULL, NULL);
    return add_slide(reader, node, draft.timing, slides);
}

static bool read_model(struct reader *reader, const struct node *map, struct slide timing,
                       GArray *slides)
{
    const char *key = reader->key;
    struct slide_draft draft = {.timing = timing};
    if (!section_read(reader, &slide_section, map, NULL, &draft) || !model_check_slide(reader, map))
        return false;
    reader->key = key;
    return add_model(reader, node_find(map, "model"), NULL, draft, slides);
}

static bool add_slides(struct reader *reader, const struct node *map,
                       const struct slide_draft *draft, const struct captioner *captioner,
                       GArray *slides)
{
    const struct node *glob = node_find(map, "glob");
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    if (!glob)
        g_ptr_array_add(paths, NULL);
    else if (!glob_read(reader, glob, paths))
        return false;
    for (guint i = 0; i < paths->len; i++) {
        if (glob && model_is_named(paths->pdata[i])) {
            if (!add_model(reader, glob, paths->pdata[i], *draft, slides))
                return false;
            continue;
        }
        const struct picture *picture =
            picture_keep(reader, &draft->picture, paths->pdata[i], glob);
        if (!add_slide(reader, glob ? glob : map, stage(reader, draft, captioner, picture), slides))
            return false;
    }
    return true;
}

// A lenient reader leaves the zoom out, and goes on.
static bool drop_zoom(struct reader *reader, const struct node *map, double zoom[2])
{
    if (zoom[0] == zoom[1])
        return true;
    if (!reader->lenient)
        return place_fail(node_find(map, "zoom")->key_place, reader->error,
                          "\"zoom\" can't go with \"crossfade\", which mixes two slides in a hold");
    idle_note(reader, node_find(map, "zoom"), "\"crossfade\" isn't given");
    zoom[0] = zoom[1] = 1;
    return true;
}

static bool read_pictured(struct reader *reader, const struct node *item, const struct node *layer,
                          const struct layer_draft *morph, GArray *slides)
{
    const char *key = reader->key;
    const struct node *map = map_inherit(reader->arena, item, layer, "fill zoom");
    map = map_align(reader->arena, map, morph->layer.morph.framing.anchor);
    struct slide_draft draft = {.timing = morph->timing};
    if (!picture_draft_read(reader, &slide_section, map, false, &draft.picture))
        return false;
    if (morph->layer.morph.has_crossfade && !drop_zoom(reader, map, draft.staging.zoom))
        return false;
    struct captioner captioner = {0};
    bool read =
        captioner_read(reader, node_find(map, "caption"), node_find(layer, "caption"), &captioner);
    reader->key = key;
    read = read && add_slides(reader, map, &draft, &captioner, slides);
    captioner_clear(&captioner);
    return read;
}

const struct node *slide_read(struct reader *reader, const struct node *node,
                              const struct node *layer, const struct layer_draft *morph,
                              GArray *slides)
{
    const struct node *map =
        model_spell_out(reader->arena, section_expand(reader->arena, &slide_section, node));
    if (node_find(map, "model") || node_find(map, "glob"))
        map = map_inherit(reader->arena, map, layer, "up bounds");
    bool read = node_is(node_find(map, "image"), "none")
                    ? read_none(reader, map, morph->timing, slides)
                : node_find(map, "model") ? read_model(reader, map, morph->timing, slides)
                                          : read_pictured(reader, map, layer, morph, slides);
    return read ? map : NULL;
}
