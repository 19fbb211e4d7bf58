#include "cli/stage/scene_assets.h"

#include "cli/media/tracer.h"
#include "cli/morph/transition.h"
#include "cli/stage/cloud_shelf.h"
#include "cli/stage/projector.h"
#include "gles/scene/timeline.h"

#include <glib.h>
#include <malloc.h>
#include <pthread.h>
#include <stdatomic.h>

enum { NO_TRANSITION = -1 };

// One morph's transition, loaded or being loaded.
struct shelf {
    struct store *store;
    const struct morph *morph;
    int index, last_index;
    bool loading, loaded;
    pthread_t thread;
    struct transition transition;
    struct error error;
    struct cutter held;        // the slide that is zooming, if there has been one
    struct cloud_shelf *cloud; // in place of all that, for a points layer
};

struct store {
    struct assets assets;
    struct picture_cache *cache;
    const struct scene *scene;
    struct input_watch *watch;
    const struct preset *preset;
    const char *_Atomic changed_file;
    struct shelf shelves[]; // one for each layer
};

// Only a change before a load counts: what is already loaded is safe from later ones.
static void look_for_changes(struct store *store)
{
    if (store->changed_file)
        return;
    const char *path = input_watch_changed_picture(store->watch, store->preset);
    if (path)
        store->changed_file = path;
}

const char *assets_changed_file(const struct assets *assets)
{
    return ((struct store *)assets->user)->changed_file;
}

static void *stock(void *user)
{
    struct shelf *shelf = user;
    shelf->loaded = transition_load(shelf->store->cache, shelf->store->scene, shelf->morph,
                                    shelf->index, &shelf->transition, &shelf->error);
    look_for_changes(shelf->store);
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

static bool fetch(struct shelf *shelf, int index, struct error *error)
{
    keep_only(shelf, index);
    if (!shelf->loaded)
        stock(shelf);
    if (!shelf->loaded)
        *error = shelf->error;
    return shelf->loaded;
}

static struct shelf *shelf_of(struct store *store, const struct morph *morph)
{
    struct shelf *shelf = store->shelves;
    while (shelf->morph != morph)
        shelf++;
    return shelf;
}

static bool load_transition(void *user, const struct morph *morph, int index,
                            struct transition *transition, struct error *error)
{
    struct shelf *shelf = shelf_of(user, morph);
    if (!fetch(shelf, index, error))
        return false;
    *transition = shelf->transition;
    shelf->loaded = false;
    if (shelf->index++ < shelf->last_index)
        shelf->loading = pthread_create(&shelf->thread, NULL, stock, shelf) == 0;
    return true;
}

static bool load_image(void *user, const struct picture *picture, int width, int height,
                       enum fit fit, struct image *image, struct error *error)
{
    struct store *store = user;
    struct room box = {width, height, fit, .unit = MIN(width, height)};
    framing_find_ground(store->scene, box.ground);
    bool loaded = composition_load(store->cache, picture, box, image, error);
    look_for_changes(store);
    return loaded;
}

static bool load_hold(void *user, const struct morph *morph, int slide, double held,
                      struct transition *transition, struct error *error)
{
    struct store *store = user;
    struct cutter *cutter = &shelf_of(store, morph)->held;
    if (cutter->slide == &morph->slides[slide])
        return transition_hold(cutter, held, transition, error);
    cutter_release(cutter);
    bool loaded =
        cutter_prepare(cutter, store->cache, store->scene, morph, &morph->slides[slide], error) &&
        transition_hold(cutter, held, transition, error);
    look_for_changes(store);
    if (!loaded)
        cutter_release(cutter);
    return loaded;
}

static bool load_overlay(void *user, const struct overlay *overlay, struct patch *patch,
                         double pivot[2], struct error *error)
{
    struct store *store = user;
    bool loaded = framing_load(store->cache, store->scene, overlay, patch, pivot, error);
    look_for_changes(store);
    return loaded;
}

static bool load_tracing(void *user, const struct route *route, struct tracing *tracing,
                         struct error *error)
{
    struct store *store = user;
    bool loaded = tracer_load(store->cache, route, tracing, error);
    look_for_changes(store);
    return loaded;
}

static bool load_model(void *user, const struct picture *model, struct sampling_plan plan,
                       struct point_set *points, struct error *error)
{
    struct store *store = user;
    bool loaded = picture_sample(store->cache, model, plan, points, error);
    look_for_changes(store);
    return loaded;
}

static void look_at_file(void *user, const char *path)
{
    struct store *store = user;
    if (!store->changed_file && input_watch_has_changed(store->watch, path))
        store->changed_file = path;
}

static struct reel *open_reel(void *user, const struct screen *screen)
{
    struct store *store = user;
    return projector_create(store->cache, store->scene, *screen,
                            (struct file_witness){look_at_file, store});
}

static bool load_cloud(void *user, int layer, int file, int next, struct cloud_points *points,
                       struct error *error)
{
    return cloud_shelf_take(((struct store *)user)->shelves[layer].cloud, file, next, points,
                            error);
}

static int transition_at(const struct scene *scene, const struct layer *layer, int64_t frame)
{
    int64_t time = clock_local(scene, clock_shutter(scene, frame).close, layer->delay);
    return timeline_find(&layer->morph, time).transition;
}

// Once a large block has been freed, malloc keeps such blocks for each thread that has used one,
// and a slideshow's memory creeps up. With a fixed threshold they go back to the system.
static void keep_memory_flat(void)
{
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
    mallopt(M_TRIM_THRESHOLD, 1 << 20);
}

struct assets *assets_create(const struct stage *stage, const struct preset *preset)
{
    const struct scene *scene = &preset->scene;
    struct store *store = g_malloc(sizeof *store + scene->layer_count * sizeof *store->shelves);
    *store = (struct store){{store, load_image, load_transition, load_hold, load_overlay, open_reel,
                             load_tracing, .load_model = load_model, .load_cloud = load_cloud},
                            stage->cache,
                            scene,
                            stage->watch,
                            preset,
                            .changed_file = NULL};
    for (int i = 0; i < scene->layer_count; i++) {
        store->shelves[i] =
            (struct shelf){store, &scene->layers[i].morph, .last_index = NO_TRANSITION};
        if (scene->layers[i].type == LAYER_CLOUD)
            store->shelves[i].cloud = cloud_shelf_create(
                scene, &scene->layers[i], stage->threads, picture_cache_memo(stage->cache),
                (struct file_witness){look_at_file, store});
        if (scene->layers[i].morph.slide_count > 2 || scene->layers[i].type == LAYER_CLOUD)
            keep_memory_flat();
    }
    return &store->assets;
}

void assets_destroy(struct assets *assets)
{
    if (!assets)
        return;
    struct store *store = assets->user;
    for (int i = 0; i < store->scene->layer_count; i++) {
        keep_only(&store->shelves[i], NO_TRANSITION);
        cutter_release(&store->shelves[i].held);
        cloud_shelf_destroy(store->shelves[i].cloud);
    }
    g_free(store);
}

bool assets_preload(struct assets *assets, int64_t first, int64_t last, struct error *error)
{
    struct store *store = assets->user;
    const struct scene *scene = store->scene;
    for (int i = 0; i < scene->layer_count; i++) {
        const struct layer *layer = &scene->layers[i];
        if (layer->type == LAYER_CLOUD &&
            !cloud_shelf_preload(store->shelves[i].cloud, scene, first, last, error))
            return false;
        if (layer->morph.slide_count == 0)
            continue;
        store->shelves[i].last_index = transition_at(scene, layer, last);
        if (!fetch(&store->shelves[i], transition_at(scene, layer, first), error))
            return false;
    }
    return true;
}
