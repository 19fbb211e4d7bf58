// Workers take turns to find the next take, since a decoder goes in order, and then each develops
// its own.
#include "cli/stage/projector.h"

#include "cli/media/player.h"
#include "cli/morph/moving_cells.h"
#include "gles/base/stopwatch.h"

#include <pthread.h>

enum { MOST_WORKERS = 16, LEAST_AHEAD = 2 };
static const double AHEAD_BYTES = 512e6; // for all the shots on their way
static const int64_t NEVER = INT64_MAX;

struct slip {
    int64_t time;
    double held; // of a slide
    bool is_found, is_done, has_failed;
    bool is_dropped; // its worker is to free it
    struct shot shot;
    struct error error;
};

struct projector {
    struct reel reel;
    struct picture_cache *cache;
    const struct scene *scene;
    struct screen screen;
    struct slide_film film;
    int64_t holds_until; // a slide is seen only once a frame before this time
    struct file_witness witness;
    struct player *player; // NULL until the first shot
    struct slip *shown;
    pthread_t workers[MOST_WORKERS];
    int worker_count, most_ahead;

    pthread_mutex_t lock; // over the rest, and the slips in the queue
    pthread_cond_t changed;
    GQueue slips; // in order of time
    int ahead;    // how long the queue may be. It grows while its guesses are right
    int64_t next, wanted, stride;
    bool is_finding, is_closing;
};

static void slip_destroy(struct slip *slip)
{
    if (slip)
        free(slip->shot.patch.image.pixels);
    g_free(slip);
}

static bool project(const struct projector *projector, const struct picture *still,
                    struct slip *slip)
{
    struct shot *shot = &slip->shot;
    struct error *error = &slip->error;
    const struct screen *screen = &projector->screen;
    if (screen->morph) {
        struct cells cells = {0};
        bool cut = moving_cells_cut(projector->cache, projector->scene, screen->morph,
                                    screen->slide, still, slip->held, &cells, error);
        shot->patch.image = cells.image;
        return cut;
    }
    if (screen->overlay) {
        struct overlay overlay = {still, screen->overlay->framing};
        return framing_load(projector->cache, projector->scene, &overlay, &shot->patch, shot->pivot,
                            error);
    }
    struct room box = {screen->width, screen->height, screen->fit,
                       .unit = MIN(screen->width, screen->height)};
    framing_find_ground(projector->scene, box.ground);
    return composition_load(projector->cache, still, box, &shot->patch.image, error);
}

static bool develop(const struct projector *projector, struct take *take, int threads,
                    struct slip *slip)
{
    const struct picture *still = player_develop(projector->player, take, threads, &slip->error);
    bool done = still && project(projector, still, slip);
    slip->shot.keeps_alpha = player_keeps_alpha(projector->player, take);
    if (!done)
        slip->shot.patch.image.pixels = NULL;
    for (int i = 0; i < take->count; i++)
        projector->witness.see(projector->witness.user, take->frames[i].path);
    return done;
}

static int64_t guess_next(const struct projector *projector, const struct slip *slip)
{
    int64_t until = slip->shot.until, stride = projector->stride;
    if (slip->has_failed || until == NEVER)
        return NEVER;
    int64_t latest = stride > 0 ? NEVER : MAX(until, projector->holds_until);
    stride = stride > 0 ? stride : reel_frame_period(projector->scene);
    int64_t seen = slip->time + (until - slip->time + stride - 1) / stride * stride;
    return MAX(MIN(seen, latest), projector->wanted);
}

// Holds the lock, but not while it works.
static void fill_slip(struct projector *projector)
{
    struct slip *slip = g_new0(struct slip, 1);
    slip->time = projector->next;
    g_queue_push_tail(&projector->slips, slip);
    projector->is_finding = true;
    pthread_mutex_unlock(&projector->lock);
    struct take *take = player_find(projector->player, slip->time, &slip->error);
    const struct screen *screen = &projector->screen;
    if (take && screen->morph)
        slip->held = moving_cells_held(projector->scene, screen->morph, screen->slide, slip->time,
                                       &take->from, &take->until);

    pthread_mutex_lock(&projector->lock);
    projector->is_finding = false;
    slip->is_found = true;
    slip->has_failed = !take;
    slip->shot.from = take ? take->from : slip->time;
    slip->shot.until = take ? take->until : slip->time + 1;
    bool is_wanted = take && !slip->is_dropped && slip->shot.until > projector->wanted;
    if (!slip->is_dropped)
        projector->next = guess_next(projector, slip);
    int threads = MAX(picture_cache_threads(projector->cache) / projector->ahead, 1);
    pthread_cond_broadcast(&projector->changed);
    pthread_mutex_unlock(&projector->lock);
    bool developed = is_wanted && develop(projector, take, threads, slip);
    take_destroy(take);

    pthread_mutex_lock(&projector->lock);
    slip->has_failed = !developed;
    slip->is_done = true;
    if (slip->is_dropped)
        slip_destroy(slip);
    pthread_cond_broadcast(&projector->changed);
}

static void *work(void *user)
{
    struct projector *projector = user;
    pthread_mutex_lock(&projector->lock);
    while (!projector->is_closing) {
        if (projector->is_finding || projector->next == NEVER ||
            (int)projector->slips.length >= projector->ahead)
            pthread_cond_wait(&projector->changed, &projector->lock);
        else
            fill_slip(projector);
    }
    pthread_mutex_unlock(&projector->lock);
    return NULL;
}

static void drop_first(struct projector *projector)
{
    struct slip *slip = g_queue_pop_head(&projector->slips);
    slip->is_dropped = true;
    if (slip->is_done)
        slip_destroy(slip);
}

static void drop_all(struct projector *projector)
{
    while (projector->slips.length)
        drop_first(projector);
}

static struct slip *wait_for(struct projector *projector, int64_t time)
{
    for (;;) {
        struct slip *slip = g_queue_peek_head(&projector->slips);
        if (!slip) {
            if (projector->next != time)
                projector->ahead = LEAST_AHEAD;
            projector->next = time;
        } else if (slip->is_found && time < slip->shot.from) {
            drop_all(projector);
            continue;
        } else if (slip->is_found && time >= slip->shot.until) {
            drop_first(projector);
            continue;
        } else if (slip->is_done) {
            return g_queue_pop_head(&projector->slips);
        }
        pthread_cond_broadcast(&projector->changed);
        pthread_cond_wait(&projector->changed, &projector->lock);
    }
}

static bool get_ready(struct projector *projector, struct error *error)
{
    int threads = picture_cache_threads(projector->cache);
    if (!projector->player) {
        if (!(projector->player = player_create(projector->screen.picture, threads, error)))
            return false;
        double bytes = 8 * player_pixels(projector->player) +
                       4.0 * projector->scene->width * projector->scene->height;
        projector->most_ahead =
            (int)CLAMP(AHEAD_BYTES / bytes, LEAST_AHEAD, MIN(threads, MOST_WORKERS) + LEAST_AHEAD);
    }
    while (projector->worker_count < MIN(MIN(threads, MOST_WORKERS), projector->ahead) &&
           pthread_create(&projector->workers[projector->worker_count], NULL, work, projector) == 0)
        projector->worker_count++;
    return projector->worker_count > 0 || error_out_of_memory(error);
}

static const struct shot *find(struct reel *reel, int64_t time, int64_t stride, struct error *error)
{
    struct projector *projector = (struct projector *)reel;
    struct slip *slip = projector->shown;
    if (slip && time >= slip->shot.from && time < slip->shot.until) {
        slip->shot.is_new = false;
        return &slip->shot;
    }
    double start = seconds_now();
    bool follows = slip && time >= slip->shot.until;
    g_clear_pointer(&projector->shown, slip_destroy);
    if (!get_ready(projector, error))
        return NULL;

    pthread_mutex_lock(&projector->lock);
    // Going back, what was passed over as too early may be wanted after all.
    if (!follows)
        drop_all(projector);
    projector->ahead = follows ? MIN(2 * projector->ahead, projector->most_ahead) : LEAST_AHEAD;
    projector->wanted = time;
    projector->stride = stride;
    projector->next = MAX(projector->next, time);
    slip = wait_for(projector, time);
    pthread_cond_broadcast(&projector->changed);
    pthread_mutex_unlock(&projector->lock);

    if (reel->waited)
        *reel->waited += seconds_now() - start;
    if (slip->has_failed) {
        *error = slip->error;
        slip_destroy(slip);
        return NULL;
    }
    projector->shown = slip;
    slip->shot.is_new = true;
    return &slip->shot;
}

static void close_reel(struct reel *reel)
{
    struct projector *projector = (struct projector *)reel;
    pthread_mutex_lock(&projector->lock);
    projector->is_closing = true;
    drop_all(projector);
    pthread_cond_broadcast(&projector->changed);
    pthread_mutex_unlock(&projector->lock);
    for (int i = 0; i < projector->worker_count; i++)
        pthread_join(projector->workers[i], NULL);
    slip_destroy(projector->shown);
    player_destroy(projector->player);
    pthread_cond_destroy(&projector->changed);
    pthread_mutex_destroy(&projector->lock);
    g_free(projector);
}

struct reel *projector_create(struct picture_cache *cache, const struct scene *scene,
                              struct screen screen, struct file_witness witness)
{
    if (screen.morph ? !screen.morph->slides[screen.slide].moves : !picture_moves(screen.picture))
        return NULL;
    struct projector *projector = g_new(struct projector, 1);
    *projector = (struct projector){.reel = {find, close_reel, NULL},
                                    .cache = cache,
                                    .scene = scene,
                                    .screen = screen,
                                    .holds_until = INT64_MIN,
                                    .witness = witness,
                                    .ahead = LEAST_AHEAD,
                                    .next = NEVER};
    if (screen.morph) {
        struct slide_times times = reel_slide_times(scene, screen.morph, screen.slide);
        projector->holds_until = times.scatters - times.plays;
        projector->screen.picture =
            moving_cells_film(&screen.morph->slides[screen.slide], &projector->film);
    }
    pthread_mutex_init(&projector->lock, NULL);
    pthread_cond_init(&projector->changed, NULL);
    return &projector->reel;
}
