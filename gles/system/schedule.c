#include "gles/system/schedule.h"

#include <math.h>

typedef __int128 wide;

static wide floor_divide(wide dividend, wide divisor)
{
    return dividend / divisor - (dividend % divisor < 0);
}

int64_t ticks_from_flicks(int64_t flicks, double tick_rate)
{
    return (int64_t)floor_divide((wide)flicks * (int64_t)tick_rate + FLICKS / 2, FLICKS);
}

static void store_words(uint *words, int count, wide value)
{
    for (int i = 0; i < count; i++)
        words[i] = (uint)(value >> (32 * i));
}

// In both of these, the time rounds up and the starts down, so that a birth that is due exactly
// now has happened.
static void fill_straight(schedule_block *block, const struct emitter *root, double tick_rate,
                          int64_t local)
{
    int64_t first = llround(root->start[0] * tick_rate);
    int64_t spread = llround(root->start[1] * tick_rate) - first;
    int64_t now = ticks_from_flicks(local, tick_rate);
    store_words(block->elapsed, 2, now - first);
    store_words(block->start_step, 3,
                -floor_divide(-spread * ((wide)1 << 32), root->count > 0 ? root->count : 1));
    block->since_stop =
        isfinite(root->stop) ? (float)(now - llround(root->stop * tick_rate)) : -1e30F;
}

static void fill_looped(schedule_block *block, const struct emitter *root, double tick_rate,
                        int64_t local, int64_t length)
{
    int64_t first = flicks_from_seconds(root->start[0]);
    int64_t spread = flicks_from_seconds(root->start[1]) - first;
    store_words(block->elapsed, 1, -floor_divide((first - local) * ((wide)1 << 32), length));
    store_words(
        block->start_step + 1, 2,
        floor_divide(spread * ((wide)1 << 64), (wide)length * (root->count > 0 ? root->count : 1)));
    block->first_start = (float)((double)((first % length + length) % length) / (double)length);
    store_words(block->loop, 2, ticks_from_flicks(length, tick_rate) + (length < FLICKS / 1000));
    block->loop_time = (float)ticks_from_flicks(local, tick_rate);
    block->since_stop = isfinite(root->stop) ? (float)(root->stop * tick_rate) : 1e30F;
}

void schedule_fill(schedule_block *block, const struct scene *scene, const struct lineage *lineage,
                   uint generations, int64_t time)
{
    const struct layer *root = lineage->layers[0];
    const struct emitter *own = &lineage->layers[lineage->depth - 1]->emitter;
    double rate = lineage->tick_rate;
    int segments = own->trail.segments > 0 ? own->trail.segments : 1;
    *block = (schedule_block){
        .least_period = (uint)llround(fmax(root->emitter.every, EMITTER_LEAST_PERIOD) * rate),
        .generations = generations,
        .repeat = root->emitter.repeat,
        .reseed = root->emitter.reseed,
        .prewarm = root->emitter.prewarm,
        .tick = (float)(1 / rate),
        .key_time = (float)clock_key_time(scene, time, root->delay),
        .first_start = (float)root->emitter.start[0],
        .key_rate = (float)clock_key_rate(scene),
        .key_period = (float)scene->duration,
        .trail_step = (float)(own->trail.length / segments),
        .trail_segments = segments,
        .trail_share = 1.0F / (float)segments,
        .trail_taper = (float)own->trail.taper,
        .trail_fade = (float)own->trail.fade,
        .twinkle_amount = (float)own->twinkle.amount,
        .twinkle_rate = (float)own->twinkle.rate,
    };
    int64_t local = clock_local(scene, time, root->delay);
    if (scene->loop && root->type != LAYER_MORPH) // whose sites have their own times round it
        fill_looped(block, &root->emitter, rate, local, clock_length(scene));
    else
        fill_straight(block, &root->emitter, rate, local);
}

// A flick early, so that one due at a frame's time has happened however the two were rounded.
static int64_t burst_tick(const struct lineage *lineage, int burst)
{
    double time = lineage->layers[0]->emitter.bursts.times[burst];
    return ticks_from_flicks(flicks_from_seconds(time) - 1, lineage->tick_rate);
}

uint schedule_add_bursts(struct table *table, const struct scene *scene,
                         const struct lineage *lineage)
{
    const struct bursts *bursts = &lineage->layers[0]->emitter.bursts;
    uint place = table->count;
    union texel *texels = table_grow(table, bursts->count);
    for (int i = 0; texels && i < bursts->count; i++) {
        store_words(texels[i].words, 2, burst_tick(lineage, i));
        store_words(texels[i].words + 2, 1,
                    floor_divide(flicks_from_seconds(bursts->times[i]) * ((wide)1 << 32),
                                 clock_length(scene)));
    }
    return place;
}

// How many bursts have come by a tick. Those of a loop's earlier rounds count backward.
static int64_t bursts_by(const struct lineage *lineage, int64_t tick, int64_t loop)
{
    int count = lineage->layers[0]->emitter.bursts.count, least = 0, most = count;
    int64_t rounds = loop ? (int64_t)floor_divide(tick, loop) : 0;
    while (least < most) {
        int middle = (least + most) / 2;
        if (burst_tick(lineage, middle) <= tick - rounds * loop)
            least = middle + 1;
        else
            most = middle;
    }
    return rounds * count + least;
}

void schedule_fill_bursts(schedule_block *block, struct swarm *swarm, uint table_place,
                          int64_t time)
{
    const struct scene *scene = swarm->shop->scene;
    const struct lineage *lineage = &swarm->lineage;
    const struct layer *root = lineage->layers[0];
    int count = root->emitter.bursts.count > 0 ? root->emitter.bursts.count : 1;
    int64_t loop = (int64_t)block->loop[1] << 32 | block->loop[0];
    int64_t now = ticks_from_flicks(clock_local(scene, time, root->delay), lineage->tick_rate);
    double reach = emitter_burst_reach(scene, (int)(swarm->layer - scene->layers));
    int64_t first = bursts_by(lineage, now - (int64_t)(reach * lineage->tick_rate), loop);
    int64_t end = bursts_by(lineage, now, loop), places = block->generations;
    first = first > end - places ? first : end - places;
    int64_t rounds = (int64_t)floor_divide(first, count);

    store_words(block->elapsed, 2, now - rounds * loop);
    block->bursts = table_place;
    block->burst_count = count;
    block->first_burst = (uint)(first - rounds * count);
    swarm->live.first = block->first_place = (uint)((first % places + places) % places);
    swarm->live.count = block->live_bursts = (uint)(end - first);
}
