#include "gles/system/morph_footage.h"

#include "gles/device/storage.h"
#include "gles/system/order.h"

#include <math.h>
#include <stdlib.h>

static bool take_mask(const struct swarm *swarm, const order_block *block,
                      const struct order *order, int64_t time, struct error *error)
{
    const struct assets *assets = &swarm->shop->assets;
    struct screen screen = {order->mask, MASK_SIDE, MASK_SIDE, .fit = FIT_STRETCH};
    struct reel *reel = order->by == ORDER_MASK ? assets->open_reel(assets->user, &screen) : NULL;
    if (!reel)
        return true;
    const struct shot *shot = reel->find(reel, time, 0, error);
    bool taken = shot && order_replace_mask(block, &shot->patch.image, swarm->table, error);
    reel_close(&reel);
    return taken;
}

bool morph_footage_mask(const struct swarm *swarm, const morph_block *block, int transition,
                        struct error *error)
{
    const struct scene *scene = swarm->shop->scene;
    const struct morph *morph = &swarm->layer->morph;
    return !scene->has_footage ||
           (take_mask(swarm, &block->leave, &morph->leave,
                      reel_slide_times(scene, morph, transition).scatters, error) &&
            take_mask(swarm, &block->land, &morph->land,
                      reel_slide_times(scene, morph, transition + 1).arrives, error));
}

static void close_slide(struct moving_slide *moving)
{
    reel_close(&moving->reel);
    glDeleteTextures(1, &moving->texture);
    *moving = (struct moving_slide){0};
}

static void open_slide(struct moving_slide *moving, const struct swarm *swarm, int slide)
{
    const struct morph *morph = &swarm->layer->morph;
    const struct assets *assets = &swarm->shop->assets;
    if (!moving->reel || moving->slide != slide) {
        close_slide(moving);
        struct screen screen = {morph->slides[slide].picture, .morph = morph, .slide = slide};
        moving->reel = assets->open_reel(assets->user, &screen);
    }
    moving->slide = slide;
    moving->times = reel_slide_times(swarm->shop->scene, morph, slide);
    moving->from = moving->until = 0;
}

static bool retake(struct morph_footage *footage, const struct swarm *swarm, enum retake what,
                   uint turn, struct error *error)
{
    if (!program_use(swarm->shop->device, "footage.comp", NULL, error))
        return false;
    footage->has_changed = true;
    glUniform2ui(UNIFORM_ROUND, what, turn);
    for (int i = 0; i < footage->cells.count; i++) {
        const struct cell_chunk *chunk = &footage->cells.chunks[i];
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, STORAGE_CELLS, chunk->buffer);
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, STORAGE_QUEUE, footage->kept[i]);
        glUniform2ui(UNIFORM_CHUNK, chunk->first, chunk->count);
        dispatch_threads(chunk->count);
        pace_add(swarm->shop->pace, chunk->count, 0);
    }
    return true;
}

bool morph_footage_start(struct morph_footage *footage, const struct swarm *swarm, int transition,
                         struct cell_chunks cells, struct error *error)
{
    footage->cells = cells;
    if (!swarm->shop->scene->has_footage)
        return true;
    if (footage->target.reel && footage->target.slide == transition) {
        close_slide(&footage->source);
        footage->source = footage->target;
        footage->target = (struct moving_slide){0};
    }
    open_slide(&footage->source, swarm, transition);
    open_slide(&footage->target, swarm, transition + 1);
    if (!footage->source.reel && !footage->target.reel)
        return true;
    if (!(footage->kept = calloc(cells.count + 1, sizeof *footage->kept)))
        return error_out_of_memory(error);
    for (int i = 0; i < cells.count; i++)
        footage->kept[footage->kept_count++] = buffer_create(cells.chunks[i].count * sizeof(uvec4));
    return retake(footage, swarm, RETAKE_START, 0, error);
}

void morph_footage_stop(struct morph_footage *footage)
{
    while (footage->departures)
        departures_leave(footage->departures);
    glDeleteBuffers(footage->kept_count, footage->kept);
    free(footage->kept);
    footage->kept = NULL;
    footage->kept_count = 0;
}

void morph_footage_release(struct morph_footage *footage)
{
    morph_footage_stop(footage);
    close_slide(&footage->source);
    close_slide(&footage->target);
}

static bool holds(const struct moving_slide *moving, int64_t time)
{
    return time >= moving->from && time < moving->until;
}

static bool upload(struct moving_slide *moving, const struct swarm *swarm, const struct shot *shot,
                   struct error *error)
{
    if (!shot)
        return false;
    const struct image *image = &shot->patch.image;
    int limit = swarm->shop->device->texture_limit;
    if (image->width > limit || image->height > limit)
        return error_set(error, STATUS_DEVICE,
                         "this device takes a video of at most %d cells a side in a morph", limit);
    texture_bind(TEXTURE_FOOTAGE, moving->texture);
    if (!moving->texture)
        moving->texture = texture_create(GL_R32UI, 1, image->width, image->height);
    if (shot->is_new)
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, image->width, image->height, GL_RED_INTEGER,
                        GL_UNSIGNED_INT, image->pixels);
    moving->keeps_alpha = shot->keeps_alpha;
    moving->from = shot->from == INT64_MIN ? INT64_MIN : shot->from + moving->times.plays;
    moving->until = shot->until == INT64_MAX ? INT64_MAX : shot->until + moving->times.plays;
    return true;
}

// On the layer's clock.
static int64_t last_departure(const struct morph_footage *footage, const struct morph *morph)
{
    int64_t scatter = flicks_from_seconds(morph->slides[footage->source.slide].scatter);
    double stagger = morph->motion == MOTION_CLASSIC ? 0 : morph->leave.stagger;
    return footage->source.times.scatters + llround((double)scatter * stagger);
}

// How far into the scatter the source's present shot reaches. The last one serves all that is left.
static int64_t source_reach(const struct morph_footage *footage, const struct morph *morph)
{
    const struct moving_slide *source = &footage->source;
    return source->until > last_departure(footage, morph) ? INT64_MAX
                                                          : source->until - source->times.scatters;
}

// Going back takes one shot, since the cells that had left before it are right as they are.
static bool follow_source(struct morph_footage *footage, const struct swarm *swarm, int64_t time,
                          struct error *error)
{
    const struct morph *morph = &swarm->layer->morph;
    struct moving_slide *source = &footage->source;
    int64_t first = source->times.scatters;
    int64_t scatter = flicks_from_seconds(morph->slides[source->slide].scatter);
    int64_t last = last_departure(footage, morph);
    time = time < last ? time : last;
    while (!holds(source, time)) {
        int64_t at = time < first ? time : first;
        if (source->from < source->until)
            at = time < source->from ? time : at > source->until ? at : source->until;
        const struct shot *shot =
            source->reel->find(source->reel, at - source->times.plays, 0, error);
        if (!upload(source, swarm, shot, error))
            return false;
        int64_t from = source->from > first ? source->from - first : 0;
        departures_note(footage->departures, &shot->patch.image, from, source_reach(footage, morph),
                        scatter);
        if (!retake(footage, swarm, RETAKE_SOURCE, departures_first_turn(from, scatter), error))
            return false;
    }
    return true;
}

// Once all has landed, the source's colours can't be seen, but may still reach the last bit.
static bool forget_source(struct morph_footage *footage, const struct swarm *swarm,
                          struct error *error)
{
    if (footage->source.from == footage->source.until)
        return true;
    footage->source.from = footage->source.until = 0;
    return retake(footage, swarm, RETAKE_FORGET, 0, error);
}

bool morph_footage_follow(struct morph_footage *footage, const struct swarm *swarm, int64_t time,
                          struct error *error)
{
    const struct morph *morph = &swarm->layer->morph;
    struct moving_slide *target = &footage->target;
    if (!footage->kept)
        return true;
    bool has_landed = time >= target->times.arrives && morph->slides[target->slide].picture &&
                      !morph->has_crossfade;
    if (footage->source.reel && !(has_landed ? forget_source(footage, swarm, error)
                                             : follow_source(footage, swarm, time, error)))
        return false;
    if (!target->reel || holds(target, time))
        return true;
    return upload(target, swarm,
                  reel_find_for_frame(target->reel, swarm->shop->scene, time - target->times.plays,
                                      error),
                  error) &&
           retake(footage, swarm, RETAKE_TARGET, 0, error);
}

bool morph_footage_finish(struct morph_footage *footage, const struct swarm *swarm, bool landing,
                          struct departures *departures, struct error *error)
{
    const struct moving_slide *source = &footage->source;
    departures_leave(departures);
    departures->known = INT64_MAX;
    if (landing)
        return morph_footage_follow(footage, swarm, footage->target.times.arrives, error);
    if (!source->reel)
        return true;
    int64_t time = source->times.scatters + departures->wanted;
    bool has_passed = source->from < source->until && source->until > time;
    if (!has_passed && !follow_source(footage, swarm, time, error))
        return false;
    // Cells are chosen by the opacity that they leave with, so that must be known for all.
    if (!source->keeps_alpha)
        return follow_source(footage, swarm, INT64_MAX, error);
    departures->known = source_reach(footage, &swarm->layer->morph);
    departures_join(departures, footage);
    return true;
}

bool morph_footage_catch_up(struct departures *departures, const struct swarm *swarm,
                            struct error *error)
{
    struct morph_footage *footage = departures->footage;
    swarm_bind(swarm);
    return follow_source(footage, swarm, footage->source.times.scatters + departures->wanted,
                         error);
}
