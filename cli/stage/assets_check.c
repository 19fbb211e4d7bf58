#include "cli/stage/assets_check.h"

#include "cli/base/parallel.h"
#include "cli/morph/cells.h"
#include "gles/scene/timeline.h"

#include <glib.h>

struct use {
    const struct picture *picture;
    const struct morph *morph; // where the picture is a slide
    bool is_shown;
};

struct checking {
    struct picture_cache *cache;
    const struct scene *scene;
    const struct use *uses;
};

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
            struct use *use = g_hash_table_lookup(by_picture, morph->slides[i].picture);
            if (use && !use->morph) { // a picture may be two of the slides
                *use = (struct use){use->picture, morph, false};
                at_once--;
            }
            if (use && i >= first_slide && i <= last_slide)
                use->is_shown = true;
        }
    }
    return at_once;
}

static bool check_use(void *context, size_t index, struct error *error)
{
    const struct checking *checking = context;
    const struct use *use = &checking->uses[index];
    struct grid grid;
    if (!use->is_shown)
        return picture_probe(use->picture, error);
    if (use->morph)
        return cells_place(checking->cache, checking->scene, use->morph, use->picture, &grid,
                           error);
    return picture_check(checking->cache, use->picture, error);
}

bool assets_check(struct picture_cache *cache, const struct preset *preset, int64_t first,
                  int64_t last, struct error *error)
{
    g_autofree struct use *uses = g_new(struct use, preset->picture_count);
    int at_once = mark_slides(preset, first, last, uses);
    picture_cache_reserve(cache, at_once);
    return parallel_try(MIN(at_once, picture_cache_threads(cache)), preset->picture_count,
                        check_use, &(struct checking){cache, &preset->scene, uses}, error);
}
