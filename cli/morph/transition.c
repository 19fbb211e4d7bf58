#include "cli/morph/transition.h"

#include "cli/base/memo.h"
#include "cli/media/image.h"
#include "cli/morph/match.h"
#include "cli/morph/model_match.h"
#include "cli/morph/moving_cells.h"
#include "gles/base/parallel.h"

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
    if (!slide->picture || slide->picture->kind == PICTURE_MODEL)
        return true;
    if (slide->moves)
        return moving_cells_load(ends->cache, ends->scene, ends->morph,
                                 (int)(slide - ends->morph->slides), end == 0, &ends->cells[end],
                                 &ends->seen[end], error);
    struct cutter cutter;
    bool loaded = cutter_prepare(&cutter, ends->cache, ends->scene, ends->morph, slide, error) &&
                  cutter_cut(&cutter, end ? 0 : 1, &ends->cells[end], error);
    cutter_release(&cutter);
    return loaded;
}

static char *name_match(const struct ends *ends)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    for (const struct cells *cells = ends->cells; cells < ends->cells + 2; cells++) {
        const struct grid *grid = &cells->grid;
        double facts[] = {grid->columns, grid->rows, grid->left,
                          grid->top,     grid->cell, cells->image.pixels != NULL};
        g_checksum_update(sum, (const guchar *)facts, sizeof facts);
        if (cells->image.pixels)
            g_checksum_update(sum, cells->image.pixels, (gssize)grid->columns * grid->rows * 4);
    }
    return g_strdup_printf("match %a %s", ends->morph->color_weight, g_checksum_get_string(sum));
}

static bool recall_transport(const struct ends *ends, int threads, struct transition *transition)
{
    struct memo *memo = picture_cache_memo(ends->cache);
    g_autofree char *key = memo ? name_match(ends) : NULL;
    size_t size = 0;
    if (memo && (transition->pairs = memo_recall(memo, key, &size))) {
        transition->count = size / sizeof *transition->pairs;
        return true;
    }
    if (!match_transport(&ends->cells[0], &ends->cells[1], ends->morph->color_weight, threads,
                         transition))
        return false;
    if (memo)
        memo_keep(memo, key, transition->pairs, transition->count * sizeof *transition->pairs);
    return true;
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
    if (slides_have_model(ends->slides))
        return match_models(ends->cache, ends->scene, ends->morph, ends->slides, ends->cells,
                            transition, error);
    if (ends->morph->match == MATCH_TRANSPORT ? recall_transport(ends, threads, transition)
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
