#include "cli/morph/moving_cells.h"

#include "cli/media/player.h"
#include "gles/scene/reel.h"

bool moving_cells_cut(struct picture_cache *cache, const struct scene *scene,
                      const struct morph *morph, int slide, const struct picture *still,
                      struct cells *cells, struct error *error)
{
    struct slide frozen = morph->slides[slide];
    frozen.picture = still;
    struct cutter cutter;
    bool cut = cutter_prepare(&cutter, cache, scene, morph, &frozen, error) &&
               cutter_cut(&cutter, 0, cells, error);
    cutter_release(&cutter);
    return cut;
}

// A key leaves faint specks all over its screen, which mustn't count.
static struct cell_box make_opaque(struct image *image)
{
    struct cell_box seen = {.low = {INT_MAX, INT_MAX}};
    uint8_t *alpha = image->pixels + 3;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++, alpha += 4) {
            if (*alpha >= 128)
                seen = (struct cell_box){
                    true, {MIN(seen.low[0], x), MIN(seen.low[1], y)}, {MAX(seen.high[0], x), y}};
            *alpha = 255;
        }
    }
    return seen;
}

bool moving_cells_load(struct picture_cache *cache, const struct scene *scene,
                       const struct morph *morph, int slide, bool scattering, struct cells *cells,
                       struct cell_box *seen, struct error *error)
{
    struct slide_times times = reel_slide_times(scene, morph, slide);
    int64_t time = (scattering ? times.scatters : times.arrives) - times.plays;
    int threads = picture_cache_threads(cache);
    struct player *player = player_create(morph->slides[slide].picture, threads, error);
    struct take *take = player ? player_find(player, time, error) : NULL;
    const struct picture *still = take ? player_develop(player, take, threads, error) : NULL;
    bool cut = still && moving_cells_cut(cache, scene, morph, slide, still, cells, error);
    if (cut)
        *seen = make_opaque(&cells->image);
    take_destroy(take);
    player_destroy(player);
    return cut;
}
