#include "cli/stage/preload.h"

#include "cli/stage/scene_assets.h"
#include "gles/scene/timeline.h"

#include <glib.h>
#include <pthread.h>

enum { NO_TRANSITION = -1 };

// One morph's transition, loaded or being loaded.
struct shelf {
    const struct assets *source;
    const struct morph *morph;
    int index, last_index;
    bool loading, loaded;
    pthread_t thread;
    struct transition transition;
    struct error error;
};

struct preload {
    struct assets *source;
    int shelf_count;
    struct shelf shelves[];
};

static void *stock(void *user)
{
    struct shelf *shelf = user;
    shelf->loaded = shelf->source->load_transition(shelf->source->user, shelf->morph, shelf->index,
                                                   &shelf->transition, &shelf->error);
    return NULL;
}

// Empties the shelf, unless it has that transition.
static void keep_only(struct shelf *shelf, int index)
{
    if (shelf->loading)
        pthread_join(shelf->thread, NULL);
    shelf->loading = false;
    if (shelf->loaded && shelf->index != index) {
        free(shelf->transition.pairs);
        shelf->loaded = false;
    }
    shelf->index = index;
}

static bool load_transition(void *user, const struct morph *morph, int index,
                            struct transition *transition, struct error *error)
{
    struct shelf *shelf = ((struct preload *)user)->shelves;
    while (shelf->morph != morph)
        shelf++;
    keep_only(shelf, index);
    if (!shelf->loaded)
        stock(shelf);
    if (!shelf->loaded) {
        *error = shelf->error;
        return false;
    }
    *transition = shelf->transition;
    shelf->loaded = false;
    if (shelf->index++ < shelf->last_index)
        shelf->loading = pthread_create(&shelf->thread, NULL, stock, shelf) == 0;
    return true;
}

static bool load_image(void *user, const struct picture *picture, int width, int height,
                       enum fit fit, struct image *image, struct error *error)
{
    const struct assets *source = ((struct preload *)user)->source;
    return source->load_image(source->user, picture, width, height, fit, image, error);
}

static int transition_at(const struct scene *scene, const struct layer *layer, int64_t frame)
{
    int64_t time = clock_local(scene, clock_shutter(scene, frame).close, layer->delay);
    return timeline_find(&layer->morph, time).transition;
}

struct preload *preload_create(struct picture_cache *cache, const struct scene *scene,
                               int64_t first, int64_t last, struct error *error)
{
    struct preload *preload =
        g_malloc0(sizeof *preload + scene->layer_count * sizeof *preload->shelves);
    preload->source = assets_create(cache, scene);
    for (const struct layer *layer = scene->layers; layer < scene->layers + scene->layer_count;
         layer++) {
        if (layer->type != LAYER_MORPH)
            continue;
        struct shelf *shelf = &preload->shelves[preload->shelf_count++];
        *shelf = (struct shelf){preload->source, &layer->morph, transition_at(scene, layer, first),
                                .last_index = transition_at(scene, layer, last)};
        stock(shelf);
        if (!shelf->loaded) {
            *error = shelf->error;
            preload_destroy(preload);
            return NULL;
        }
    }
    return preload;
}

void preload_destroy(struct preload *preload)
{
    if (!preload)
        return;
    for (int i = 0; i < preload->shelf_count; i++)
        keep_only(&preload->shelves[i], NO_TRANSITION);
    assets_destroy(preload->source);
    g_free(preload);
}

struct assets preload_assets(struct preload *preload)
{
    return (struct assets){preload, load_image, load_transition};
}
