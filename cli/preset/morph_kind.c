// Lays a morph's pictures out as the list of slides that the renderer expects.
#include "cli/preset/models.h"
#include "cli/preset/picture_keys.h"
#include "gles/scene/timeline.h"

#include <math.h>
#include <string.h>

static const double CAPTION_ARRIVAL = 0.4; // seconds

static const struct slide *slide_from_end(const GArray *slides, guint back)
{
    return &g_array_index(slides, struct slide, slides->len - 1 - back);
}

static const struct node *read_item(struct reader *reader, const struct node *node,
                                    const struct node *layer, const struct layer_draft *draft,
                                    GArray *slides)
{
    reader->key = node->key ? node->key : "pictures";
    const struct node *map = slide_read(reader, node, layer, draft, slides);
    if (map && slides->len > 1 && !slide_from_end(slides, 0)->picture &&
        !slide_from_end(slides, 1)->picture) {
        reader_fail(reader, node, "none can't follow none; give the first a longer hold");
        return NULL;
    }
    return map;
}

// Returns the last item as a map, or NULL on failure.
static const struct node *read_items(struct reader *reader, const struct node *layer,
                                     const struct layer_draft *draft, GArray *slides)
{
    const struct node *list = node_find(layer, "pictures"), *last = NULL;
    if (!list) {
        const struct node *target = node_find(layer, "target");
        last = read_item(reader, node_find(layer, "source"), layer, draft, slides);
        return last && target ? read_item(reader, target, layer, draft, slides) : last;
    }
    if (list->kind != NODE_LIST)
        return read_item(reader, list, layer, draft, slides);
    if (!list->first)
        place_fail(list->place, reader->error, "a morph needs at least one picture");
    for (const struct node *item = list->first; item; item = item->next) {
        last = read_item(reader, item, layer, draft, slides);
        if (!last)
            break;
    }
    return last;
}

static bool check_last_slide(struct reader *reader, const struct node *last)
{
    const struct node *idle = node_find(last, "scatter");
    idle = idle ? idle : node_find(last, "gather");
    return !idle || node_find(last, "glob") ||
           place_fail(idle->key_place, reader->error,
                      "\"%s\" has no effect on the last slide, since it times the way to the next; "
                      "put it on the slide before",
                      idle->key);
}

static bool check_grains(struct reader *reader, const struct node *layer, int grains)
{
    int side = (int)sqrt(grains);
    reader->key = "grains";
    return side * side == grains ||
           reader_fail(reader, node_find(layer, "grains"),
                       "a cell splits into a square number, such as %d or %d", side * side,
                       (side + 1) * (side + 1));
}

static const struct picture *caption_of(const struct slide *slide)
{
    return slide->staging ? slide->staging->caption.picture : NULL;
}

// Two captions that dissolved into each other couldn't be read, so the second waits for its hold.
static double caption_arrival(const struct slide *before, const struct slide *slide)
{
    const struct picture *old = caption_of(before), *new = caption_of(slide);
    if (!old || !new || old == new || slide->hold == 0)
        return 0;
    const char *was = old->text.string, *is = new->text.string;
    return was && is && *is && strcmp(was, is) == 0 ? 0 : CAPTION_ARRIVAL;
}

static void time_captions(GArray *slides, bool loops)
{
    struct slide *all = &g_array_index(slides, struct slide, 0);
    for (guint i = loops ? 0 : 1; i < slides->len; i++)
        all[i].arrival = caption_arrival(&all[(i ? i : slides->len) - 1], &all[i]);
}

static bool finish(struct reader *reader, const struct node *layer, const struct scene *scene,
                   struct layer_draft *draft)
{
    struct morph *morph = &draft->layer.morph;
    g_autoptr(GArray) slides = g_array_new(false, false, sizeof(struct slide));
    const struct node *last = read_items(reader, layer, draft, slides);
    if (!last || !check_grains(reader, layer, morph->grains))
        return false;
    if (!morph->has_crossfade)
        time_captions(slides, scene->loop);
    struct slide first = g_array_index(slides, struct slide, 0);
    if (slides->len == 1 && !first.picture)
        return reader_fail(reader, last, "a morph needs at least one picture that isn't none");

    bool returns =
        slides->len == 1 || (scene->loop && (first.picture || slide_from_end(slides, 0)->picture));
    if (!returns && !check_last_slide(reader, last))
        return false;
    if (scene->loop)
        first.hold = 0;
    if (returns)
        g_array_append_val(slides, first);

    morph->slide_count = (int)slides->len;
    morph->slides = arena_adopt(reader->arena, g_array_steal(slides, NULL));
    struct slide *end = &morph->slides[morph->slide_count - 1];
    end->scatter = end->gather = 0;
    model_finish_morph(layer, scene, &draft->layer);
    return bars_wait_for(reader, layer, &draft->layer);
}

static bool settle(struct reader *reader, const struct node *node, struct scene *scene, int layer)
{
    return check_fits_loop(reader, scene, node, "the morph",
                           (double)morph_length(&scene->layers[layer].morph) / 1e6);
}

const struct layer_kind morph_kind = {&morph_section, finish, settle};
