#include "gles/scene/timeline.h"

#include <math.h>

// How long the way to the next slide shows, in units of which a second has `rate`.
static int64_t slide_travel(const struct slide *slide, double rate)
{
    return (slide->picture ? llround(slide->scatter * rate) : 0) + llround(slide->gather * rate);
}

static double share_held(const struct slide *slide, int64_t time)
{
    int64_t hold = flicks_from_seconds(slide->hold);
    bool at_rest = time >= hold || (!slide->zooms && time >= flicks_from_seconds(slide->arrival));
    return at_rest ? 1 : time > 0 ? (double)time / (double)hold : 0;
}

struct moment timeline_find(const struct morph *morph, int64_t time)
{
    struct moment moment = {0};
    for (int i = 0; i + 1 < morph->slide_count; i++) {
        const struct slide *slide = &morph->slides[i];
        int64_t travel = slide_travel(slide, FLICKS);
        moment.transition = i;
        moment.time = moment.length =
            flicks_from_seconds(slide->scatter) + flicks_from_seconds(slide->gather);

        moment.held = share_held(slide, time);
        time -= flicks_from_seconds(slide->hold);
        moment.ended = time >= travel;
        if (!moment.ended) {
            moment.moving = time > 0;
            moment.time = moment.length - travel + (moment.moving ? time : 0);
            break;
        }
        time -= travel;
        moment.held = share_held(slide + 1, time);
    }
    return moment;
}

int timeline_zooming(const struct morph *morph, struct moment moment)
{
    int slide = moment.transition + moment.ended;
    bool changes = morph->slides[slide].zooms || morph->slides[slide].arrival > 0;
    return !moment.moving && changes && !morph->slides[slide].moves ? slide : -1;
}

int64_t morph_length(const struct morph *morph)
{
    int64_t length = 0;
    for (int i = 0; i < morph->slide_count; i++)
        length += llround(morph->slides[i].hold * 1e6) + slide_travel(&morph->slides[i], 1e6);
    return length;
}

void timeline_slides(const struct scene *scene, const struct layer *layer, int64_t first_frame,
                     int64_t last_frame, int *first_slide, int *last_slide)
{
    int64_t first = clock_local(scene, clock_shutter(scene, first_frame).close, layer->delay);
    int64_t last = clock_local(scene, clock_shutter(scene, last_frame).close, layer->delay);
    bool wraps = scene->loop && (last < first || last_frame - first_frame >= scene->frame_count);
    *first_slide = wraps ? 0 : timeline_find(&layer->morph, first).transition;
    *last_slide = wraps || !layer->morph.slide_count
                      ? layer->morph.slide_count - 1
                      : timeline_find(&layer->morph, last).transition + 1;
}
