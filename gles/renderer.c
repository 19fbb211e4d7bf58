#include "gles/renderer.h"

#include "gles/base/stopwatch.h"
#include "gles/content.h"
#include "gles/draw/raster.h"
#include "gles/draw/records.h"
#include "gles/film/film.h"

#include <stdlib.h>

struct renderer {
    struct workshop shop; // its assets time those that were given
    struct assets given;
    struct pace pace;
    size_t state_left;

    struct canvas canvas;
    struct raster raster;
    struct film film;

    struct slot *slots[RENDERER_MAX_SLOTS];
    const struct slot *latest;
    struct renderer_times times;
    double compiling_before;
    struct swarm swarms[];
};

static bool load_image(void *user, const struct picture *picture, int width, int height,
                       enum fit fit, struct image *image, struct error *error)
{
    struct renderer *r = user;
    double start = seconds_now();
    bool loaded = r->given.load_image(r->given.user, picture, width, height, fit, image, error);
    r->times.loading += seconds_now() - start;
    return loaded;
}

static bool load_transition(void *user, const struct morph *morph, int index,
                            struct transition *transition, struct error *error)
{
    struct renderer *r = user;
    double start = seconds_now();
    bool loaded = r->given.load_transition(r->given.user, morph, index, transition, error);
    r->times.loading += seconds_now() - start;
    return loaded;
}

static bool load_hold(void *user, const struct morph *morph, int slide, double held,
                      struct transition *transition, struct error *error)
{
    struct renderer *r = user;
    double start = seconds_now();
    bool loaded = r->given.load_hold(r->given.user, morph, slide, held, transition, error);
    r->times.loading += seconds_now() - start;
    return loaded;
}

static bool load_overlay(void *user, const struct overlay *overlay, struct patch *patch,
                         double pivot[2], struct error *error)
{
    struct renderer *r = user;
    double start = seconds_now();
    bool loaded = r->given.load_overlay(r->given.user, overlay, patch, pivot, error);
    r->times.loading += seconds_now() - start;
    return loaded;
}

static bool load_cloud(void *user, int layer, int file, int next, struct cloud_points *points,
                       struct error *error)
{
    struct renderer *r = user;
    double start = seconds_now();
    bool loaded = r->given.load_cloud(r->given.user, layer, file, next, points, error);
    r->times.loading += seconds_now() - start;
    return loaded;
}

static bool load_tracing(void *user, const struct route *route, struct tracing *tracing,
                         struct error *error)
{
    struct renderer *r = user;
    double start = seconds_now();
    bool loaded = r->given.load_tracing(r->given.user, route, tracing, error);
    r->times.loading += seconds_now() - start;
    return loaded;
}

static bool load_model(void *user, const struct picture *model, struct sampling_plan plan,
                       struct point_set *points, struct error *error)
{
    struct renderer *r = user;
    double start = seconds_now();
    bool loaded = r->given.load_model(r->given.user, model, plan, points, error);
    r->times.loading += seconds_now() - start;
    return loaded;
}

static struct reel *open_reel(void *user, const struct screen *screen)
{
    struct renderer *r = user;
    struct reel *reel = r->given.open_reel(r->given.user, screen);
    if (reel)
        reel->waited = &r->times.loading;
    return reel;
}

// Left until the first frame, since a dump needs none of it.
static bool prepare_drawing(struct renderer *r, struct error *error)
{
    const struct workshop *shop = &r->shop;
    return film_prepare(&r->film, shop->device, shop->scene, &shop->assets, &shop->options,
                        error) &&
           (shop->options.pipeline == PIPELINE_RASTER
                ? raster_prepare(&r->raster, shop, error)
                : canvas_prepare(&r->canvas, shop, r->swarms, film_band(&r->film, 0), error));
}

struct renderer *renderer_create(struct device *device, const struct scene *scene,
                                 const struct assets *assets,
                                 const struct renderer_options *options, struct error *error)
{
    struct renderer *r = calloc(1, sizeof *r + scene->layer_count * sizeof *r->swarms);
    if (!r) {
        error_out_of_memory(error);
        return NULL;
    }
    r->shop = (struct workshop){device,
                                scene,
                                {r, load_image, load_transition, load_hold, load_overlay, open_reel,
                                 load_tracing, .load_model = load_model, .load_cloud = load_cloud},
                                *options,
                                &r->pace,
                                &r->state_left,
                                r->swarms};
    r->state_left = options->state_limit ? options->state_limit : device_spare_memory(device);
    r->pace.options = &r->shop.options;
    if (options->block_limit == 0 || options->block_limit > device->block_limit)
        r->shop.options.block_limit = device->block_limit;
    r->given = *assets;
    r->compiling_before = device->compiling;
    bool prepared = pipeline_accepts(options->pipeline, scene, error);
    for (int i = 0; prepared && i < scene->layer_count; i++)
        prepared = swarm_prepare(&r->swarms[i], &r->shop, i, error);
    if (prepared && device_is_well(device, error))
        return r;
    renderer_destroy(r);
    return NULL;
}

void renderer_destroy(struct renderer *r)
{
    if (!r)
        return;
    for (int i = 0; i < RENDERER_MAX_SLOTS; i++)
        slot_destroy(r->slots[i]);
    for (int i = 0; i < r->shop.scene->layer_count; i++)
        swarm_release(&r->swarms[i]);
    canvas_release(&r->canvas);
    raster_release(&r->raster);
    film_release(&r->film);
    pace_release(&r->pace);
    free(r);
}

static bool is_wanted(const struct renderer *r, struct error *error)
{
    return !r->pace.abandoned || error_set(error, STATUS_OUTPUT, "%s", "");
}

static bool expose_layer(struct renderer *r, int layer, struct band band, struct shutter shutter,
                         struct timer *timer, struct error *error)
{
    struct swarm *swarm = &r->swarms[layer];
    r->pace.span = 1.0 / (r->film.band_count * r->shop.scene->layer_count);
    r->pace.from = (band.index * r->shop.scene->layer_count + layer) * r->pace.span;
    pace_add(&r->pace, band.stride, 0);
    if (!is_wanted(r, error))
        return false;
    if (swarm->system->lay) {
        struct drawn flat = {swarm->layer->blend, .samples = 1};
        timer_mark(timer, PASS_RESOLVE);
        return swarm->system->lay(swarm, shutter, &flat.laid, error) &&
               film_expose(&r->film, band, layer, flat, error);
    }
    bool raster = r->shop.options.pipeline == PIPELINE_RASTER;
    bool drawn = raster ? raster_draw(&r->raster, swarm, shutter, timer, error)
                        : canvas_draw(&r->canvas, swarm, band, shutter, timer, error);
    timer_mark(timer, PASS_RESOLVE);
    struct drawn how = raster ? (struct drawn){swarm->layer->blend, .samples = swarm->samples}
                              : canvas_drawn(&r->canvas, swarm);
    return drawn && (how.continues || film_expose(&r->film, band, layer, how, error));
}

static bool draw_frame(struct renderer *r, struct shutter shutter, struct slot *slot,
                       struct error *error)
{
    r->pace.pulsed = seconds_now();
    if (!film_start_frame(&r->film, shutter.close, error))
        return false;
    if (r->shop.options.pipeline == PIPELINE_COMPUTE &&
        !canvas_start_frame(&r->canvas, shutter, &slot->timer, error))
        return false;
    for (int i = 0; i < r->film.band_count; i++) {
        struct band band = film_band(&r->film, i);
        if (r->shop.options.pipeline == PIPELINE_COMPUTE &&
            !canvas_start_band(&r->canvas, band, error))
            return false;
        for (int layer = 0; layer < r->shop.scene->layer_count; layer++) {
            if (!expose_layer(r, layer, band, shutter, &slot->timer, error))
                return false;
        }
        if (!is_wanted(r, error) || !film_finish_band(&r->film, band, slot, error))
            return false;
    }
    return film_finish_frame(&r->film, slot, error);
}

static bool slot_holds(const struct slot *slot, uint64_t content)
{
    return slot && slot->filled && slot->frame.content == content;
}

bool renderer_start_frame(struct renderer *r, int64_t number, int index, struct error *error)
{
    if (!r->film.device && !prepare_drawing(r, error))
        return false;
    if (!r->slots[index] &&
        !(r->slots[index] = slot_create(r->shop.device, r->shop.scene, &r->shop.options, error)))
        return false;
    struct slot *slot = r->slots[index];
    struct shutter shutter = clock_shutter(r->shop.scene, number);
    uint64_t content = content_of(r->shop.scene, r->swarms, shutter);
    slot->frame.number = number;
    if (slot_holds(slot, content))
        return true;

    slot_open(slot);
    slot->filled = false;
    // Only a buffer that is mapped persistently can be copied from while it is being read.
    if (slot_holds(r->latest, content) && r->shop.device->buffer_storage)
        slot_copy(slot, r->latest);
    else if (!draw_frame(r, shutter, slot, error))
        return false;
    slot_close(slot);
    slot->frame.content = content;
    slot->filled = true;
    r->latest = slot;
    return device_is_well(r->shop.device, error);
}

const struct frame *renderer_take_frame(struct renderer *r, int slot, struct error *error)
{
    const struct frame *frame = slot_wait(r->slots[slot], error);
    if (frame)
        timer_collect(&r->slots[slot]->timer, r->times.passes);
    return frame;
}

bool renderer_dump(struct renderer *r, struct rational time, particle_sink *sink, void *user,
                   struct error *error)
{
    bool read = true;
    for (int i = 0; read && i < r->shop.scene->layer_count; i++)
        read = r->swarms[i].system->lay ||
               records_read(&r->swarms[i], flicks_from_rational(time), sink, user, error);
    return read;
}

struct renderer_times renderer_times(const struct renderer *r)
{
    struct renderer_times times = r->times;
    times.compiling = r->shop.device->compiling - r->compiling_before;
    return times;
}
