#include "cli/morph/transition.h"

#include "cli/base/parallel.h"
#include "cli/media/image.h"
#include "cli/morph/match.h"

// The two slides of a transition, which are loaded side by side.
struct ends {
    struct picture_cache *cache;
    const struct scene *scene;
    const struct morph *morph;
    const struct slide *slides;
    struct cells cells[2];
};

static bool load_end(void *context, size_t end, struct error *error)
{
    struct ends *ends = context;
    const struct picture *picture = ends->slides[end].picture;
    return !picture ||
           cells_load(ends->cache, ends->scene, ends->morph, picture, &ends->cells[end], error);
}

static bool match_ends(struct ends *ends, int threads, struct transition *transition,
                       struct error *error)
{
    for (int i = 0; i < 2; i++)
        if (!ends->slides[i].picture)
            ends->cells[i].grid = ends->cells[1 - i].grid;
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

bool transition_load(struct picture_cache *cache, const struct scene *scene,
                     const struct morph *morph, int index, struct transition *transition,
                     struct error *error)
{
    struct ends ends = {cache, scene, morph, .slides = morph->slides + index};
    int threads = picture_cache_threads(cache);
    bool done = parallel_try(threads, 2, load_end, &ends, error) &&
                match_ends(&ends, threads, transition, error);
    image_clear(&ends.cells[0].image);
    image_clear(&ends.cells[1].image);
    return done;
}
