#include "cli/stage/show.h"

#include "cli/base/threads.h"
#include "cli/media/file.h"
#include "cli/stage/assets_check.h"
#include "cli/stage/scene_assets.h"

#include <glib.h>

struct show *show_create(struct stage *stage, struct preset *preset,
                         const struct drawing_options *drawing, struct error *error)
{
    if (!preset || !drawing_apply(drawing, preset, error)) {
        preset_destroy(preset);
        return NULL;
    }
    // llvmpipe draws on every CPU, whatever --threads says.
    int painters = MAX(stage->threads, threads_count(0));
    struct renderer_options options = {.pipeline = drawing->pipeline,
                                       .threads = painters,
                                       .block_limit = (size_t)drawing->block_limit,
                                       .state_limit = (size_t)drawing->state_limit};
    input_watch_add(stage->watch, preset);
    struct show *show = g_new(struct show, 1);
    *show = (struct show){stage, preset, options, .ahead = -1};
    return show;
}

struct show *show_open(struct stage *stage, const char *argument,
                       const struct show_options *options, struct error *error)
{
    struct preset *preset =
        overrides_load(&options->overrides, argument, options->drawing.pipeline, error);
    // A preset that makes no use of the sound would pass over a misspelt name.
    if (preset && options->overrides.audio) {
        g_autoptr(GBytes) track = file_map(preset->audio.path, error);
        if (!track)
            g_clear_pointer(&preset, preset_destroy);
    }
    return show_create(stage, preset, &options->drawing, error);
}

void show_destroy(struct show *show)
{
    if (!show)
        return;
    show_stop(show);
    assets_destroy(show->assets);
    preset_destroy(show->preset);
    g_free(show);
}

static struct assets *assets_of(struct show *show)
{
    if (!show->assets)
        show->assets = assets_create(show->stage, show->preset);
    return show->assets;
}

bool show_load(struct show *show, int64_t first, int64_t last, struct error *error)
{
    return assets_preload(assets_of(show), first, last, error);
}

bool show_start(struct show *show, struct error *error)
{
    if (!stage_open(show->stage, NULL, NULL, error))
        return false;
    show->renderer = renderer_create(show->stage->chosen.device, &show->preset->scene,
                                     assets_of(show), &show->options, error);
    return show->renderer != NULL;
}

void show_stop(struct show *show)
{
    g_clear_pointer(&show->renderer, renderer_destroy);
    show->ahead = -1;
}

struct span {
    const struct show *show;
    int64_t first, last;
};

static bool check_span(void *user, struct error *error)
{
    const struct span *span = user;
    return assets_check(span->show->stage->cache, span->show->preset, span->first, span->last,
                        error);
}

bool show_start_checked(struct show *show, int64_t first, int64_t last, struct error *error)
{
    return stage_open(show->stage, check_span, &(struct span){show, first, last}, error) &&
           show_start(show, error);
}

const struct frame *show_frame(struct show *show, int64_t number, int64_t next, struct error *error)
{
    bool guessed = show->ahead == number;
    if (!guessed && show->ahead >= 0 && !renderer_take_frame(show->renderer, show->slot, error))
        return NULL;
    if (!guessed && !renderer_start_frame(show->renderer, number, show->slot, error))
        return NULL;
    const struct frame *frame = renderer_take_frame(show->renderer, show->slot, error);
    show->ahead = next;
    if (!frame || next < 0)
        return frame;
    show->slot = !show->slot;
    return renderer_start_frame(show->renderer, next, show->slot, error) ? frame : NULL;
}
