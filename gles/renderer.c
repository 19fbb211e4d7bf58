#include "gles/renderer.h"

#include "gles/base/stopwatch.h"
#include "gles/content.h"
#include "gles/draw/raster.h"
#include "gles/draw/records.h"
#include "gles/film/film.h"

#include <stdlib.h>

struct renderer {
    struct device *device;
    const struct scene *scene;
    struct renderer_options options;
    struct assets given, assets; // the second times the first

    struct workshop shop;
    struct swarm *swarms;
    struct canvas canvas;
    struct raster raster;
    struct film film;

    struct slot *slots[RENDERER_MAX_SLOTS];
    const struct slot *latest;
    struct renderer_times times;
    double compiling_before;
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

static bool prepare(struct renderer *r, struct error *error)
{
    const struct scene *scene = r->scene;
    size_t *limit = &r->options.block_limit;
    if (*limit == 0 || *limit > r->device->block_limit)
        *limit = r->device->block_limit;
    if (!pipeline_accepts(r->options.pipeline, scene, error))
        return false;
    r->shop = (struct workshop){r->device, scene, &r->assets, *limit};
    r->swarms = calloc(scene->layer_count + 1, sizeof *r->swarms);
    if (!r->swarms)
        return error_out_of_memory(error);
    for (int i = 0; i < scene->layer_count; i++) {
        if (!swarm_prepare(&r->swarms[i], &r->shop, i, error))
            return false;
    }
    return device_is_well(r->device, error);
}

// Left until the first frame, since a dump needs none of it.
static bool prepare_drawing(struct renderer *r, struct error *error)
{
    return film_prepare(&r->film, r->device, r->scene, &r->assets, &r->options, error) &&
           (r->options.pipeline == PIPELINE_RASTER
                ? raster_prepare(&r->raster, r->device, r->scene, error)
                : canvas_prepare(&r->canvas, r->device, r->scene, film_band(&r->film, 0),
                                 r->options.block_limit, error));
}

struct renderer *renderer_create(struct device *device, const struct scene *scene,
                                 const struct assets *assets,
                                 const struct renderer_options *options, struct error *error)
{
    struct renderer *r = calloc(1, sizeof *r);
    if (!r) {
        error_out_of_memory(error);
        return NULL;
    }
    r->device = device;
    r->scene = scene;
    r->options = *options;
    r->given = *assets;
    r->assets = (struct assets){r, load_image, load_transition};
    r->compiling_before = device->compiling;
    if (!prepare(r, error)) {
        renderer_destroy(r);
        return NULL;
    }
    return r;
}

void renderer_destroy(struct renderer *r)
{
    if (!r)
        return;
    for (int i = 0; i < RENDERER_MAX_SLOTS; i++)
        slot_destroy(r->slots[i]);
    for (int i = 0; r->swarms && i < r->scene->layer_count; i++)
        swarm_release(&r->swarms[i]);
    free(r->swarms);
    canvas_release(&r->canvas);
    raster_release(&r->raster);
    film_release(&r->film);
    free(r);
}

static bool expose_layer(struct renderer *r, int layer, struct band band, struct shutter shutter,
                         struct timer *timer, struct error *error)
{
    struct swarm *swarm = &r->swarms[layer];
    bool raster = r->options.pipeline == PIPELINE_RASTER;
    bool drawn = raster ? raster_draw(&r->raster, swarm, shutter, timer, error)
                        : canvas_draw(&r->canvas, swarm, band, shutter, timer, error);
    timer_mark(timer, PASS_RESOLVE);
    struct drawn how = raster ? (struct drawn){swarm->layer->blend, .samples = swarm->samples}
                              : canvas_drawn(&r->canvas, swarm);
    return drawn && film_expose(&r->film, band, layer, how, error);
}

static bool draw_frame(struct renderer *r, struct shutter shutter, struct slot *slot,
                       struct error *error)
{
    film_start_frame(&r->film, shutter.close);
    for (int i = 0; i < r->film.band_count; i++) {
        struct band band = film_band(&r->film, i);
        if (r->options.pipeline == PIPELINE_COMPUTE && !canvas_start_band(&r->canvas, band, error))
            return false;
        for (int layer = 0; layer < r->scene->layer_count; layer++) {
            if (!expose_layer(r, layer, band, shutter, &slot->timer, error))
                return false;
        }
        if (!film_finish_band(&r->film, band, slot, error))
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
        !(r->slots[index] = slot_create(r->device, r->scene, &r->options, error)))
        return false;
    struct slot *slot = r->slots[index];
    struct shutter shutter = clock_shutter(r->scene, number);
    uint64_t content = content_of(r->scene, r->swarms, shutter);
    slot->frame.number = number;
    if (slot_holds(slot, content))
        return true;

    slot_open(slot);
    slot->filled = false;
    // Only a buffer that is mapped persistently can be copied from while it is being read.
    if (slot_holds(r->latest, content) && r->device->buffer_storage)
        slot_copy(slot, r->latest);
    else if (!draw_frame(r, shutter, slot, error))
        return false;
    slot_close(slot);
    slot->frame.content = content;
    slot->filled = true;
    r->latest = slot;
    return device_is_well(r->device, error);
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
    for (int i = 0; read && i < r->scene->layer_count; i++)
        read = records_read(&r->swarms[i], flicks_from_rational(time), sink, user, error);
    return read;
}

struct renderer_times renderer_times(const struct renderer *r)
{
    struct renderer_times times = r->times;
    times.compiling = r->device->compiling - r->compiling_before;
    return times;
}
