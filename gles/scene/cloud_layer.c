#include "gles/scene/clock.h"

// Flicks. A frame's time is rounded, as is a delay, and must not fall just short of its file's.
enum { SLACK = 1000 };

static struct rational rate_of(const struct scene *scene, const struct cloud *cloud)
{
    return cloud->fps.numerator ? cloud->fps : scene->fps;
}

static int64_t start_of(struct rational rate, int64_t file)
{
    return (int64_t)((__int128)file * rate.denominator * FLICKS / rate.numerator);
}

struct cloud_turn cloud_turn_at(const struct scene *scene, int layer, int64_t time)
{
    const struct cloud *cloud = &scene->layers[layer].cloud;
    int64_t local = clock_local(scene, time + SLACK, scene->layers[layer].delay);
    if (cloud->file_count == 1 || local < 0)
        return (struct cloud_turn){0, 0};
    struct rational rate = rate_of(scene, cloud);
    int64_t file =
        (int64_t)((__int128)local * rate.numerator / ((__int128)rate.denominator * FLICKS));
    if (!cloud->repeats && file >= cloud->file_count - 1)
        return (struct cloud_turn){cloud->file_count - 1, 0};
    int64_t since = local - SLACK - start_of(rate, file);
    return (struct cloud_turn){(int)(file % cloud->file_count), since > SLACK ? since : 0};
}

struct rational cloud_longest(const struct scene *scene)
{
    int64_t longest = 0;
    for (int i = 0; i < scene->layer_count; i++) {
        const struct layer *layer = &scene->layers[i];
        if (layer->cloud.file_count < 2)
            continue;
        int64_t end = (scene->loop ? 0 : flicks_from_seconds(layer->delay)) +
                      start_of(rate_of(scene, &layer->cloud), layer->cloud.file_count);
        longest = end > longest ? end : longest;
    }
    return (struct rational){longest, FLICKS};
}
