#include "cli/morph/transition.h"

#include "cli/base/parallel.h"
#include "cli/media/image.h"
#include "cli/media/player.h"
#include "cli/morph/match.h"
#include "cli/morph/moving_cells.h"

#include <stdlib.h>

// The two slides of a transition, which are loaded side by side.
struct ends {
    struct picture_cache *cache;
    const struct scene *scene;
    const struct morph *morph;
    const struct slide *slides;
    struct cells cells[2];
    struct cell_box seen[2];
};

static bool load_end(void *context, size_t end, struct error *error)
{
    struct ends *ends = context;
    const struct slide *slide = &ends->slides[end];
    if (!slide->picture)
        return true;
    if (picture_moves(slide->picture))
        return moving_cells_load(ends->cache, ends->scene, ends->morph,
                                 (int)(slide - ends->morph->slides), end == 0, &ends->cells[end],
                                 &ends->seen[end], error);
    struct cutter cutter;
    bool loaded = cutter_prepare(&cutter, ends->cache, ends->scene, ends->morph, slide, error) &&
                  cutter_cut(&cutter, end ? 0 : 1, &ends->cells[end], error);
    cutter_release(&cutter);
    return loaded;
}

static bool match_ends(struct ends *ends, int threads, struct transition *transition,
                       struct error *error)
{
    for (int i = 0; i < 2; i++)
        if (!ends->slides[i].picture) {
            ends->cells[i].grid = ends->cells[1 - i].grid;
            ends->seen[i] = ends->seen[1 - i];
        }
    const struct cells *from = &ends->cells[0], *to = &ends->cells[1];
    *transition = (struct transition){
        .from = from->grid, .to = to->grid, .seen = {ends->seen[0], ends->seen[1]}};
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

struct resting {
    const struct cells *cells;
    struct cell_pair *pairs;
};

static void rest_rows(void *context, size_t begin, size_t end)
{
    const struct resting *resting = context;
    const struct cells *cells = resting->cells;
    struct cell_pair *pair = resting->pairs + begin * cells->grid.columns;
    for (int row = (int)begin; row < (int)end; row++)
        for (int column = 0; column < cells->grid.columns; column++) {
            struct cell_end home = {column, row, true};
            cells_pair(cells, home, cells, home, pair++);
        }
}

bool transition_hold(const struct cutter *cutter, double held, struct transition *transition,
                     struct error *error)
{
    struct cells cells;
    if (!cutter_cut(cutter, held, &cells, error))
        return false;
    size_t count = (size_t)cells.grid.columns * cells.grid.rows;
    *transition = (struct transition){cells.grid, cells.grid, count,
                                      .pairs = malloc(count * sizeof(struct cell_pair))};
    if (transition->pairs)
        parallel_for(picture_cache_threads(cutter->cache), cells.grid.rows, 32, rest_rows,
                     &(struct resting){&cells, transition->pairs});
    image_clear(&cells.image);
    return transition->pairs || error_out_of_memory(error);
}
