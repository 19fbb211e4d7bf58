#include "gles/scene/timeline.h"

struct moment timeline_find(const struct morph *morph, int64_t time)
{
    struct moment moment = {0};
    for (int i = 0; i + 1 < morph->slide_count; i++) {
        const struct slide *slide = &morph->slides[i];
        int64_t scatter = flicks_from_seconds(slide->scatter);
        int64_t skipped = slide->picture ? 0 : scatter;
        moment.transition = i;
        moment.time = moment.length = scatter + flicks_from_seconds(slide->gather);

        time -= flicks_from_seconds(slide->hold);
        moment.ended = time >= moment.length - skipped;
        if (!moment.ended) {
            moment.moving = time > 0;
            moment.time = skipped + (moment.moving ? time : 0);
            break;
        }
        time -= moment.length - skipped;
    }
    return moment;
}
