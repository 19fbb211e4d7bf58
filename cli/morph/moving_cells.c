#include "cli/morph/moving_cells.h"

#include "cli/media/image.h"
#include "cli/media/player.h"
#include "gles/scene/clock.h"
#include "gles/scene/reel.h"

static bool caption_moves(const struct slide *slide)
{
    return slide->staging && picture_moves(slide->staging->caption.picture);
}

const struct picture *moving_cells_film(const struct slide *slide, struct slide_film *film)
{
    if (!caption_moves(slide))
        return slide->picture;
    *film = (struct slide_film){{PICTURE_STACK, .parts = film->parts, .part_count = 2},
                                {slide->picture, slide->staging->caption.picture}};
    return &film->stack;
}

// It changes once a frame, half way between two, so that a shot can be made before it is asked for.
double moving_cells_held(const struct scene *scene, const struct morph *morph, int slide,
                         int64_t time, int64_t *from, int64_t *until)
{
    const struct slide *own = &morph->slides[slide];
    if (!own->zooms && own->arrival == 0)
        return 1;
    struct slide_times times = reel_slide_times(scene, morph, slide);
    int64_t start = times.arrives - times.plays, hold = times.scatters - times.arrives;
    int64_t end = start + (own->zooms ? hold : MIN(flicks_from_seconds(own->arrival), hold));
    if (time >= end) {
        *from = MAX(*from, end);
        return 1;
    }
    int64_t period = reel_frame_period(scene);
    int64_t passed = MAX(time - start + period / 2, 0) / period * period;
    *from = passed > 0 ? MAX(*from, start + passed - period / 2) : *from;
    *until = MIN(*until, MIN(start + passed - period / 2 + period, end));
    return passed < hold ? (double)passed / (double)hold : 1;
}

bool moving_cells_cut(struct picture_cache *cache, const struct scene *scene,
                      const struct morph *morph, int slide, const struct picture *still,
                      double held, struct cells *cells, struct error *error)
{
    struct slide frozen = morph->slides[slide];
    struct staging staging;
    if (caption_moves(&frozen)) {
        staging = *frozen.staging;
        staging.caption.picture = still->parts[1];
        frozen.staging = &staging;
        still = still->parts[0];
    }
    frozen.picture = still;
    struct cutter cutter;
    bool cut = cutter_prepare(&cutter, cache, scene, morph, &frozen, error) &&
               cutter_cut(&cutter, held, cells, error);
    cutter_release(&cutter);
    return cut;
}

// A key leaves faint specks all over its screen, which mustn't count.
static void make_opaque(struct image *image, struct cell_box *seen)
{
    uint8_t *alpha = image->pixels + 3;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++, alpha += 4) {
            if (*alpha >= 128)
                *seen = (struct cell_box){true,
                                          {MIN(seen->low[0], x), MIN(seen->low[1], y)},
                                          {MAX(seen->high[0], x), MAX(seen->high[1], y)}};
            *alpha = 255;
        }
    }
}

static bool is_whole(const struct cell_box *seen, struct grid grid)
{
    return seen->low[0] == 0 && seen->low[1] == 0 && seen->high[0] == grid.columns - 1 &&
           seen->high[1] == grid.rows - 1;
}

bool moving_cells_load(struct picture_cache *cache, const struct scene *scene,
                       const struct morph *morph, int slide, bool scattering, struct cells *cells,
                       struct cell_box *seen, struct error *error)
{
    struct slide_times times = reel_slide_times(scene, morph, slide);
    int64_t time = (scattering ? times.scatters : times.arrives) - times.plays;
    int64_t sweep = scattering ? flicks_from_seconds(morph->slides[slide].scatter)
                               : -MIN(flicks_from_seconds(morph->slides[slide - 1].gather), time);
    int threads = picture_cache_threads(cache);
    struct slide_film film;
    struct player *player =
        player_create(moving_cells_film(&morph->slides[slide], &film), threads, error);
    *seen = (struct cell_box){.low = {INT_MAX, INT_MAX}};
    bool cut = player != NULL;
    for (int look = 0; cut && look <= 2 && !(look > 0 && is_whole(seen, cells->grid)); look++) {
        struct cells other = {0}, *into = look == 0 ? cells : &other;
        struct take *take = player_find(player, time + sweep * look / 2, error);
        const struct picture *still = take ? player_develop(player, take, threads, error) : NULL;
        cut = still && moving_cells_cut(cache, scene, morph, slide, still, scattering, into, error);
        if (cut)
            make_opaque(&into->image, seen);
        image_clear(&other.image);
        take_destroy(take);
    }
    player_destroy(player);
    return cut;
}
