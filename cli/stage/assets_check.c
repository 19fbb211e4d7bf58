// Finds the faults in a scene's pictures before anything is written.
#include "cli/base/parallel.h"
#include "cli/morph/cells.h"
#include "cli/stage/scene_assets.h"

#include <glib.h>
#include <pthread.h>

struct use {
    const struct picture *picture;
    const struct morph *morph; // where the picture is a slide
    bool is_shown;
};

struct checking {
    struct picture_cache *cache;
    const struct scene *scene;
    GArray *uses;
    int at_once; // how many pictures the renderer needs together
    pthread_mutex_t lock;
    size_t failed; // the earliest use with a fault, so that threads don't change the message
    struct error *error;
};

static void add_picture(struct checking *checking, const struct picture *picture)
{
    if (!picture)
        return;
    g_array_append_val(checking->uses, ((struct use){picture, .is_shown = true}));
    checking->at_once++;
}

// A slide is needed from the start of the hold before its own to the end of the hold after it,
// since a hold is drawn with the particles of a transition beside it.
static void add_slides(struct checking *checking, const struct morph *morph, double first,
                       double last)
{
    double *starts = g_new0(double, morph->slide_count + 1);
    for (int i = 0; i < morph->slide_count; i++) {
        const struct slide *slide = &morph->slides[i];
        starts[i + 1] =
            starts[i] + slide->hold + (slide->picture ? slide->scatter : 0) + slide->gather;
    }
    for (int i = 0; i < morph->slide_count; i++) {
        bool has_begun = i < 2 || last >= starts[i - 1];
        bool is_over =
            i + 2 < morph->slide_count && first > starts[i + 1] + morph->slides[i + 1].hold;
        struct use use = {morph->slides[i].picture, morph, has_begun && !is_over};
        if (use.picture)
            g_array_append_val(checking->uses, use);
    }
    g_free(starts);
    checking->at_once += 2;
    add_picture(checking, morph->leave.mask);
    add_picture(checking, morph->land.mask);
}

static void add_layer(struct checking *checking, const struct layer *layer, int64_t first,
                      int64_t last)
{
    const struct scene *scene = checking->scene;
    add_picture(checking, layer->sprite.picture);
    if (layer->type == LAYER_EMITTER) {
        add_picture(checking, layer->emitter.birth.picture);
        return;
    }
    // A frame's shutter may open as early as the frame before.
    double period = (double)scene->fps.denominator / (double)scene->fps.numerator;
    double from = (double)(first - 1) * period - layer->delay;
    double to = (double)(last + 1) * period - layer->delay;
    bool wraps = scene->loop && layer->delay != 0;
    add_slides(checking, &layer->morph, wraps ? 0 : from, wraps ? G_MAXDOUBLE : to);
}

static bool check_use(const struct checking *checking, const struct use *use, struct error *error)
{
    struct grid grid;
    if (!use->is_shown)
        return picture_probe(use->picture, error);
    if (use->morph)
        return cells_place(checking->cache, checking->scene, use->morph, use->picture, &grid,
                           error);
    return picture_check(checking->cache, use->picture, error);
}

static void check_uses(void *context, size_t begin, size_t end)
{
    struct checking *checking = context;
    for (size_t i = begin; i < end; i++) {
        pthread_mutex_lock(&checking->lock);
        bool is_moot = checking->failed < i;
        pthread_mutex_unlock(&checking->lock);
        struct error error;
        if (is_moot || check_use(checking, &g_array_index(checking->uses, struct use, i), &error))
            continue;
        pthread_mutex_lock(&checking->lock);
        if (i < checking->failed) {
            checking->failed = i;
            *checking->error = error;
        }
        pthread_mutex_unlock(&checking->lock);
    }
}

bool assets_check(struct picture_cache *cache, const struct scene *scene, int64_t first,
                  int64_t last, struct error *error)
{
    g_autoptr(GArray) uses = g_array_new(FALSE, FALSE, sizeof(struct use));
    struct checking checking = {cache, scene, uses, .failed = SIZE_MAX, .error = error};
    add_picture(&checking, scene->background.picture);
    for (int i = 0; i < scene->layer_count; i++)
        add_layer(&checking, &scene->layers[i], first, last);
    picture_cache_reserve(cache, checking.at_once);
    pthread_mutex_init(&checking.lock, NULL);
    parallel_for(MIN(checking.at_once, picture_cache_threads(cache)), uses->len, 1, check_uses,
                 &checking);
    pthread_mutex_destroy(&checking.lock);
    return checking.failed == SIZE_MAX;
}
