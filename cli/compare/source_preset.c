// A preset's frames, rendered as they are taken.
#include "cli/base/progress.h"
#include "cli/compare/source.h"
#include "cli/stage/input_digests.h"
#include "cli/stage/show.h"

#include <glib.h>

struct rendering {
    struct source source;
    struct show *show; // started at the first frame, so that bad input comes before any device
    struct sums_input *inputs;
    struct sums header;
};

static bool rendering_next(struct source *source, int64_t from, int64_t *number,
                           struct error *error)
{
    (void)error;
    *number = from < source->length ? from : SOURCE_END;
    return true;
}

static bool rendering_take(struct source *source, int64_t number, int64_t likely_next,
                           struct source_frame *frame, struct error *error)
{
    struct rendering *rendering = (struct rendering *)source;
    rendering->show->options.pulse = progress_pulse;
    rendering->show->options.pulse_user = source->progress;
    if (!rendering->show->renderer && !show_start(rendering->show, error))
        return false;
    const struct frame *rendered =
        show_frame(rendering->show, number, likely_next < source->length ? likely_next : -1, error);
    if (!rendered)
        return false;
    size_t size = (size_t)rendered->width * rendered->height * 4;
    frame->image = (struct image){rendered->width, rendered->height,
                                  g_memdup2(rendered->forms[FRAME_RGBA8], size)};
    return true;
}

static void rendering_close(struct source *source)
{
    struct rendering *rendering = (struct rendering *)source;
    show_destroy(rendering->show);
    g_free(rendering->inputs);
}

static bool describe(struct rendering *rendering, struct error *error)
{
    const struct preset *preset = rendering->show->preset;
    const struct stage *stage = rendering->show->stage;
    rendering->inputs = input_digests_compute(stage->cache, preset, stage->threads, error);
    if (!rendering->inputs)
        return false;

    const struct scene *scene = &preset->scene;
    rendering->header = (struct sums){.width = scene->width,
                                      .height = scene->height,
                                      .fps = scene->fps,
                                      .frame_count = scene->frame_count,
                                      .inputs = rendering->inputs,
                                      .input_count = input_digests_count(preset)};
    g_strlcpy(rendering->header.preset_digest, preset->digest, SUMS_DIGEST_SIZE);
    rendering->source.header = &rendering->header;
    rendering->source.length = scene->frame_count;
    rendering->source.inputs = preset->inputs;
    rendering->source.input_count = preset->input_count;
    return true;
}

struct source *source_open_preset(const char *name, const struct show_options *options,
                                  struct stage *stage, struct error *error)
{
    struct rendering *rendering = g_new(struct rendering, 1);
    *rendering = (struct rendering){
        .source = {rendering_next, rendering_take, rendering_close, .kind = SOURCE_PRESET}};
    rendering->show = show_open(stage, name, options, error);
    if (!rendering->show || !describe(rendering, error)) {
        source_destroy(&rendering->source);
        return NULL;
    }
    return &rendering->source;
}
