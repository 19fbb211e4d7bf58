#include "cli/stage/scene_assets.h"

#include "cli/base/parallel.h"
#include "cli/media/image.h"
#include "cli/morph/match.h"

#include <glib.h>
#include <malloc.h>

struct server {
    struct assets assets;
    struct picture_cache *cache;
    const struct scene *scene;
};

// The two slides of a transition, which are loaded side by side.
struct ends {
    const struct server *server;
    const struct morph *morph;
    const struct slide *slides;
    struct cells cells[2];
    struct error errors[2];
};

static bool load_image(void *user, const struct picture *picture, int width, int height,
                       enum fit fit, struct image *image, struct error *error)
{
    const struct server *server = user;
    return picture_load(server->cache, picture, width, height, fit, image, error);
}

static void load_ends(void *context, size_t begin, size_t end)
{
    struct ends *ends = context;
    for (size_t i = begin; i < end; i++)
        if (ends->slides[i].picture)
            cells_load(ends->server->cache, ends->server->scene, ends->morph,
                       ends->slides[i].picture, &ends->cells[i], &ends->errors[i]);
}

static bool match_ends(struct ends *ends, int threads, struct transition *transition,
                       struct error *error)
{
    for (int i = 0; i < 2; i++) {
        if (ends->errors[i].status != STATUS_DONE) {
            *error = ends->errors[i];
            return false;
        }
        if (!ends->slides[i].picture)
            ends->cells[i].grid = ends->cells[1 - i].grid;
    }
    const struct cells *from = &ends->cells[0], *to = &ends->cells[1];
    *transition = (struct transition){.from = from->grid, .to = to->grid};
    if (ends->morph->match == MATCH_TRANSPORT
            ? match_transport(from, to, ends->morph->color_weight, threads, transition)
            : match_grid(from, to, threads, transition))
        return true;
    error_set(error, STATUS_BAD_INPUT,
              "not enough memory to pair the cells; use a number of rows as the morph's grid");
    return picture_blame(ends->slides[from->image.pixels ? 0 : 1].picture, error);
}

static bool load_transition(void *user, const struct morph *morph, int index,
                            struct transition *transition, struct error *error)
{
    struct ends ends = {.server = user, .morph = morph, .slides = morph->slides + index};
    int threads = picture_cache_threads(ends.server->cache);
    parallel_for(threads, 2, 1, load_ends, &ends);
    bool done = match_ends(&ends, threads, transition, error);
    image_clear(&ends.cells[0].image);
    image_clear(&ends.cells[1].image);
    return done;
}

// Once a large block has been freed, malloc keeps such blocks for each thread that has used one,
// and a slideshow's memory creeps up. With a fixed threshold they go back to the system.
static void keep_memory_flat(const struct scene *scene)
{
    for (int i = 0; i < scene->layer_count; i++)
        if (scene->layers[i].type == LAYER_MORPH && scene->layers[i].morph.slide_count > 2) {
            mallopt(M_MMAP_THRESHOLD, 1 << 20);
            mallopt(M_TRIM_THRESHOLD, 1 << 20);
        }
}

struct assets *assets_create(struct picture_cache *cache, const struct scene *scene)
{
    keep_memory_flat(scene);
    struct server *server = g_new(struct server, 1);
    *server = (struct server){
        .assets = {.user = server, .load_image = load_image, .load_transition = load_transition},
        .cache = cache,
        .scene = scene,
    };
    return &server->assets;
}

void assets_destroy(struct assets *assets)
{
    if (assets)
        g_free(assets->user);
}
