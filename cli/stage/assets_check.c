#include "cli/stage/assets_check.h"

#include "cli/morph/cells.h"
#include "cli/stage/cloud_shelf.h"
#include "gles/base/parallel.h"
#include "gles/scene/timeline.h"

#include <glib.h>

struct use {
    const struct picture *picture;
    const struct morph *morph; // where the picture is on a slide
    const struct slide *slide;
    bool is_shown;
};

struct checking {
    struct picture_cache *cache;
    const struct scene *scene;
    const struct use *uses;
};

// Gives how many pictures were not yet known to be on a slide. One may be on two.
static int mark_picture(GHashTable *by_picture, const struct picture *picture, struct use on_slide)
{
    int marked = 0;
    for (int i = 0; picture && i < picture->part_count; i++)
        marked += mark_picture(by_picture, picture->parts[i], on_slide);
    struct use *use = g_hash_table_lookup(by_picture, picture);
    if (use && !use->morph) {
        *use = (struct use){picture, on_slide.morph, on_slide.slide, false};
        marked++;
    }
    if (use && on_slide.is_shown)
        use->is_shown = true;
    return marked;
}

// Marks which of the uses are slides. Gives how many pictures the renderer needs together.
static int mark_slides(const struct preset *preset, int64_t first, int64_t last, struct use *uses)
{
    g_autoptr(GHashTable) by_picture = g_hash_table_new(NULL, NULL);
    for (int i = 0; i < preset->picture_count; i++) {
        uses[i] = (struct use){preset->pictures[i], .is_shown = true};
        g_hash_table_insert(by_picture, (void *)uses[i].picture, &uses[i]);
    }
    const struct scene *scene = &preset->scene;
    int at_once = preset->picture_count;
    for (const struct layer *layer = scene->layers; layer < scene->layers + scene->layer_count;
         layer++) {
        const struct morph *morph = &layer->morph;
        if (morph->slide_count == 0)
            continue;
        int first_slide, last_slide;
        timeline_slides(scene, layer, first, last, &first_slide, &last_slide);
        at_once += 2;
        for (int i = 0; i < morph->slide_count; i++) {
            const struct slide *slide = &morph->slides[i];
            struct use on_slide = {NULL, morph, slide, i >= first_slide && i <= last_slide};
            at_once -= mark_picture(by_picture, slide->picture, on_slide);
            if (slide->staging)
                at_once -= mark_picture(by_picture, slide->staging->caption.picture, on_slide);
        }
    }
    return at_once;
}

static bool check_use(void *context, size_t index, struct error *error)
{
    const struct checking *checking = context;
    const struct use *use = &checking->uses[index];
    if (!use->is_shown)
        return picture_probe(use->picture, error);
    if (!use->morph || use->slide->picture != use->picture || use->picture->kind == PICTURE_MODEL)
        return picture_check(checking->cache, use->picture, error);
    struct cutter cutter;
    bool placed =
        cutter_prepare(&cutter, checking->cache, checking->scene, use->morph, use->slide, error);
    cutter_release(&cutter);
    return placed;
}

// Laying pictures out finds text that has to shrink.
static bool check_layouts(struct picture_cache *cache, const struct scene *scene,
                          struct error *error)
{
    for (int i = 0; i < scene->layer_count; i++) {
        const struct overlay *overlay = &scene->layers[i].overlay;
        if (!overlay->picture || !picture_is_composed(overlay->picture))
            continue;
        struct composition *composition = composition_create(
            cache, overlay->picture, framing_room(scene, &overlay->framing), error);
        if (!composition)
            return false;
        composition_destroy(composition);
    }
    return true;
}

bool assets_check(struct picture_cache *cache, const struct preset *preset, int64_t first,
                  int64_t last, struct error *error)
{
    g_autofree struct use *uses = g_new(struct use, preset->picture_count);
    int at_once = mark_slides(preset, first, last, uses);
    picture_cache_reserve(cache, at_once);
    return parallel_try(MIN(at_once, picture_cache_threads(cache)), preset->picture_count,
                        check_use, &(struct checking){cache, &preset->scene, uses}, error) &&
           check_layouts(cache, &preset->scene, error) &&
           clouds_check(&preset->scene, first, last, false, 1, error);
}
