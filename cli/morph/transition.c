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
    struct error errors[2];
};

static void load_ends(void *context, size_t begin, size_t end)
{
    struct ends *ends = context;
    for (size_t i = begin; i < end; i++)
        if (ends->slides[i].picture)
            cells_load(ends->cache, ends->scene, ends->morph, ends->slides[i].picture,
                       &ends->cells[i], &ends->errors[i]);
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

bool transition_load(struct picture_cache *cache, const struct scene *scene,
                     const struct morph *morph, int index, struct transition *transition,
                     struct error *error)
{
    struct ends ends = {cache, scene, morph, .slides = morph->slides + index};
    int threads = picture_cache_threads(cache);
    parallel_for(threads, 2, 1, load_ends, &ends);
    bool done = match_ends(&ends, threads, transition, error);
    image_clear(&ends.cells[0].image);
    image_clear(&ends.cells[1].image);
    return done;
}
