#include "gles/scene/reel.h"

#include "gles/scene/clock.h"

#include <math.h>

int64_t reel_frame_period(const struct scene *scene)
{
    return flicks_from_rational((struct rational){scene->fps.denominator, scene->fps.numerator});
}

const struct shot *reel_find_for_frame(struct reel *reel, const struct scene *scene, int64_t time,
                                       struct error *error)
{
    return reel->find(reel, time, reel_frame_period(scene), error);
}

static struct slide_times first_time_round(const struct morph *morph, int slide)
{
    struct slide_times times = {.scatters = flicks_from_seconds(morph->slides[0].hold)};
    for (const struct slide *before = morph->slides; before < morph->slides + slide; before++) {
        times.plays = times.scatters + (before->picture ? flicks_from_seconds(before->scatter) : 0);
        times.arrives = times.plays + flicks_from_seconds(before->gather);
        times.scatters = times.arrives + flicks_from_seconds(before[1].hold);
    }
    return times;
}

// In a loop, the first slide's video plays on from where it was as the last slide.
struct slide_times reel_slide_times(const struct scene *scene, const struct morph *morph, int slide)
{
    struct slide_times times = first_time_round(morph, slide);
    if (scene->loop && slide == 0)
        times.plays = first_time_round(morph, morph->slide_count - 1).plays - clock_length(scene);
    return times;
}

void reel_birth_times(const struct emitter *root, double *first, double *last)
{
    const struct bursts *bursts = &root->bursts;
    if (bursts->source) {
        *first = bursts->count ? bursts->times[0] : 0;
        *last = bursts->count ? bursts->times[bursts->count - 1] : 0;
        return;
    }
    *first = root->prewarm ? -INFINITY : fmin(root->start[0], root->start[1]);
    *last = fmin(root->repeat ? INFINITY : fmax(root->start[0], root->start[1]), root->stop);
    *last = fmax(*first, *last);
}

double reel_birth_memory(const struct scene *scene, int layer)
{
    const struct emitter *root = &scene->layers[layer].emitter;
    while (root->parent >= 0)
        root = &scene->layers[root->parent].emitter;
    double first = 0, last = flicks_to_seconds(clock_length(scene));
    if (!scene->loop)
        reel_birth_times(root, &first, &last);
    return fmin(emitter_burst_reach(scene, layer), fmax(last - fmax(first, 0), 0));
}
