#include "cli/stage/feed.h"

#include "cli/stage/scene_assets.h"

#include <glib.h>

struct feed {
    struct assets *assets;
    struct renderer *renderer;
    int slot;        // the one of two that the reader doesn't hold
    int64_t started; // the frame on its way to that slot, or -1
};

struct feed *feed_create(struct device *device, struct picture_cache *cache,
                         const struct preset *preset, const struct drawing_options *drawing,
                         struct error *error)
{
    struct feed *feed = g_new0(struct feed, 1);
    feed->started = -1;
    struct renderer_options options = drawing_renderer_options(drawing);
    feed->assets = assets_create(cache, &preset->scene);
    feed->renderer = renderer_create(device, &preset->scene, feed->assets, &options, error);
    if (!feed->renderer)
        g_clear_pointer(&feed, feed_destroy);
    return feed;
}

void feed_destroy(struct feed *feed)
{
    if (!feed)
        return;
    g_clear_pointer(&feed->renderer, renderer_destroy);
    assets_destroy(feed->assets);
    g_free(feed);
}

const struct frame *feed_frame(struct feed *feed, int64_t number, int64_t next, struct error *error)
{
    int slot = feed->slot;
    bool guessed = feed->started == number;
    if (!guessed && feed->started >= 0 && !renderer_take_frame(feed->renderer, slot, error))
        return NULL;
    if (!guessed && !renderer_start_frame(feed->renderer, number, slot, error))
        return NULL;
    const struct frame *frame = renderer_take_frame(feed->renderer, slot, error);
    feed->slot = !slot;
    feed->started = next;
    if (frame && next >= 0 && !renderer_start_frame(feed->renderer, next, feed->slot, error))
        return NULL;
    return frame;
}
