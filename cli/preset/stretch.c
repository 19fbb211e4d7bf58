// Fits morphs to a track's length. Times here are whole microseconds.
#include "cli/preset/reader.h"
#include "gles/scene/timeline.h"

#include <math.h>

enum { MICROSECONDS = 1000000 };

static int64_t micro(double seconds)
{
    return llround(seconds * MICROSECONDS);
}

static double seconds(int64_t time)
{
    return (double)time / MICROSECONDS;
}

// A delay only shifts a loop, so it doesn't lengthen one.
static int64_t morph_start(const struct scene *scene, const struct layer *layer)
{
    return scene->loop ? 0 : micro(layer->delay);
}

static int64_t morph_end(const struct scene *scene, const struct layer *layer)
{
    return morph_start(scene, layer) + morph_length(&layer->morph);
}

int64_t latest_morph_end(const struct scene *scene)
{
    int64_t latest = INT64_MIN;
    for (int i = 0; i < scene->layer_count; i++) {
        if (scene->layers[i].morph.slide_count)
            latest = MAX(latest, morph_end(scene, &scene->layers[i]));
    }
    return latest;
}

static int64_t slide_travel(const struct slide *slide)
{
    return (slide->picture ? micro(slide->scatter) : 0) + micro(slide->gather);
}

static int64_t morph_travel(const struct morph *morph)
{
    int64_t sum = 0;
    for (int i = 0; i < morph->slide_count; i++)
        sum += slide_travel(&morph->slides[i]);
    return sum;
}

static bool check_room(struct reader *reader, const struct node *node, int64_t needed,
                       int64_t length)
{
    return needed <= length ||
           reader_fail(reader, node,
                       "the track lasts %g s, but the morph needs %g s with no holds at all; "
                       "shorten \"scatter\" and \"gather\", or use fewer pictures",
                       seconds(length), seconds(needed));
}

// Shares the time out in proportion to the holds, or evenly if all are zero.
static void share_holds(struct morph *morph, int64_t total)
{
    int64_t held = morph_length(morph) - morph_travel(morph), weight = 0, given = 0;
    for (int i = 0; i < morph->slide_count; i++) {
        weight += held ? micro(morph->slides[i].hold) : 1;
        int64_t due = (int64_t)((__int128)total * weight / (held ? held : morph->slide_count));
        morph->slides[i].hold = seconds(due - given);
        given = due;
    }
}

static bool stretch_last(struct reader *reader, const struct node *node, struct scene *scene,
                         int64_t length)
{
    int64_t latest = latest_morph_end(scene);
    for (struct layer *layer = scene->layers; layer < scene->layers + scene->layer_count; layer++) {
        if (!layer->morph.slide_count || morph_end(scene, layer) != latest)
            continue;
        int64_t needed = morph_start(scene, layer) + morph_travel(&layer->morph);
        if (!check_room(reader, node, needed, length))
            return false;
        share_holds(&layer->morph, length - needed);
    }
    return true;
}

// From the preset's time to the track's. Between the first morph's start and the last one's end,
// the leading morph's transitions keep their pace, and all else is stretched by one factor.
struct warp {
    int64_t start, span, new_span, moving;
    bool periodic;
    int count;
    struct passage {
        int64_t from, to; // since the start
        int64_t moved;    // the length of those before it
    } * transitions;
};

// The first transition that ends no earlier than a time since the start, or else the count.
static int warp_find(const struct warp *warp, int64_t since)
{
    int low = 0, high = warp->count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (warp->transitions[middle].to < since)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static int64_t warp_since(const struct warp *warp, int64_t time)
{
    int64_t since = time - warp->start;
    return warp->periodic ? (since % warp->span + warp->span) % warp->span
                          : CLAMP(since, 0, warp->span);
}

static int64_t warped(const struct warp *warp, int64_t time)
{
    int64_t since = warp_since(warp, time), beyond = time - warp->start - since;
    const struct passage *next = &warp->transitions[warp_find(warp, since)];
    int64_t moved = next->moved + MAX(since - next->from, 0);
    __int128 rested = (__int128)(since - moved) * (warp->new_span - warp->moving);
    __int128 outside = warp->periodic ? (__int128)(beyond / warp->span) * warp->new_span : beyond;
    return warp->start + moved + (int64_t)(rested / (warp->span - warp->moving)) +
           (int64_t)CLAMP(outside, -INT64_MAX / 4, INT64_MAX / 4);
}

// A transition that meets one of the leader's keeps its place beside it.
static int64_t warped_start(const struct warp *warp, int64_t start, int64_t travel)
{
    int64_t since = warp_since(warp, start);
    int next = warp_find(warp, since);
    int64_t lead = next < warp->count ? warp->transitions[next].from - since : 0;
    lead = lead > 0 && lead <= travel ? lead : 0;
    return warped(warp, start + lead) - lead;
}

static struct warp warp_create(struct arena *arena, const struct scene *scene,
                               const struct layer *leader, int64_t length)
{
    int64_t first = morph_start(scene, leader);
    for (int i = 0; i < scene->layer_count; i++) {
        if (scene->layers[i].morph.slide_count)
            first = MIN(first, morph_start(scene, &scene->layers[i]));
    }
    struct warp warp = {.start = scene->loop ? micro(leader->delay) : first,
                        .span = latest_morph_end(scene) - first,
                        .new_span = length - first,
                        .periodic = scene->loop,
                        .count = leader->morph.slide_count - 1};
    warp.transitions = arena_allocate(arena, (warp.count + 1) * sizeof *warp.transitions);
    int64_t time = micro(leader->delay) - warp.start;
    for (int i = 0; i < warp.count; i++) {
        const struct slide *slide = &leader->morph.slides[i];
        time += micro(slide->hold);
        warp.transitions[i] = (struct passage){time, time + slide_travel(slide), warp.moving};
        time += slide_travel(slide);
        warp.moving += slide_travel(slide);
    }
    warp.transitions[warp.count] = (struct passage){warp.span, warp.span, warp.moving};
    return warp;
}

// Returns the new delay. Where the track is short, transitions close up rather than overlap.
static int64_t warp_morph(const struct warp *warp, struct morph *morph, int64_t delay)
{
    int64_t left = morph_travel(morph), time = delay, new_delay = warped(warp, delay);
    int64_t end = warp->new_span + (warp->periodic ? new_delay : warp->start), new_time = new_delay;
    for (int i = 0; i < morph->slide_count; i++) {
        struct slide *slide = &morph->slides[i];
        int64_t travel = slide_travel(slide);
        time += micro(slide->hold);
        int64_t start = MIN(warped_start(warp, time, travel), end - left);
        if (i == 0 && !warp->periodic && start < new_delay)
            new_time = new_delay = start;
        start = MAX(start, new_time);
        slide->hold = seconds(start - new_time);
        time += travel;
        left -= travel;
        new_time = start + travel;
    }
    return new_delay;
}

// A time on a layer's own clock.
static double warped_local(const struct warp *warp, double at, double delay, double new_delay)
{
    double moved = seconds(warped(warp, micro(at + delay))) - new_delay;
    return seconds(micro(CLAMP(moved, -SCENE_MAX_SECONDS, SCENE_MAX_SECONDS)));
}

// Keyframes that run on past the morphs were timed to the track, so they stay.
static void warp_keys(const struct warp *warp, const struct value *keys, double delay,
                      double new_delay)
{
    double last = keys->entries[keys->count - 1].at;
    if (warp->periodic ? micro(last) > warp->span : micro(last + delay) > warp->start + warp->span)
        return;
    for (int i = 0; i < keys->count; i++) {
        double at = warped_local(warp, keys->entries[i].at, delay, new_delay);
        keys->entries[i].at = i ? fmax(at, keys->entries[i - 1].at + 1e-6) : at;
    }
}

// Starts keep their spread, which sets the rate of births.
static void warp_emitter(const struct warp *warp, struct emitter *emitter, double delay,
                         double new_delay)
{
    for (int i = 0; i < emitter->bursts.count; i++)
        emitter->bursts.times[i] = warped_local(warp, emitter->bursts.times[i], delay, new_delay);
    double shift = warped_local(warp, emitter->start[0], delay, new_delay) - emitter->start[0];
    emitter->start[0] += shift;
    emitter->start[1] += shift;
    if (isfinite(emitter->stop))
        emitter->stop = warped_local(warp, emitter->stop, delay, new_delay);
}

static void warp_scene(struct reader *reader, const struct warp *warp, struct scene *scene)
{
    double delays[SCENE_MAX_LAYERS];
    for (int i = 0; i < scene->layer_count; i++) {
        struct layer *layer = &scene->layers[i];
        double delay = delays[i] = layer->delay;
        if (layer->morph.slide_count) {
            layer->delay = seconds(warp_morph(warp, &layer->morph, micro(delay)));
        } else if (layer->emitter.parent >= 0) {
            layer->delay = scene->layers[layer->emitter.parent].delay;
        } else if (layer->emitter.bursts.source <= BURSTS_LISTED) { // the rest follow the track
            layer->delay = warped_local(warp, delay, 0, 0);
            if (layer->type == LAYER_EMITTER)
                warp_emitter(warp, &layer->emitter, delay, layer->delay);
        }
    }
    double latest = 0;
    for (guint i = 0; i < reader->timed->len; i++) {
        const struct timed_value *timed = &g_array_index(reader->timed, struct timed_value, i);
        bool own = timed->layer >= 0;
        warp_keys(warp, &timed->keys, own ? delays[timed->layer] : 0,
                  own ? scene->layers[timed->layer].delay : 0);
        latest = fmax(latest, timed->keys.entries[timed->keys.count - 1].at);
    }
    reader->latest.at = latest;
}

bool stretch_to_track(struct reader *reader, const struct node *node, struct scene_draft *draft,
                      struct rational duration)
{
    struct scene *scene = &draft->scene;
    int64_t length = (int64_t)((__int128)duration.numerator * MICROSECONDS / duration.denominator);
    const struct layer *leader = NULL;
    for (const struct layer *layer = scene->layers; layer < scene->layers + scene->layer_count;
         layer++) {
        if (layer->morph.bar) // the scene is in time with its track already
            return true;
        if (layer->morph.slide_count > (leader ? leader->morph.slide_count : 0))
            leader = layer;
    }
    if (!leader || draft->stretch == STRETCH_LAST)
        return stretch_last(reader, node, scene, length);

    struct warp warp = warp_create(reader->arena, scene, leader, length);
    if (warp.span == warp.moving) // there are no holds to be in proportion to
        return stretch_last(reader, node, scene, length);
    for (int i = 0; i < scene->layer_count; i++) {
        int64_t needed = length - warp.new_span + morph_travel(&scene->layers[i].morph);
        if (!check_room(reader, node, needed, length))
            return false;
    }
    warp_scene(reader, &warp, scene);
    return true;
}
