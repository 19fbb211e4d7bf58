// A preset's frames, rendered as they are taken.
#include "cli/compare/source_preset.h"

#include "cli/compare/source.h"
#include "cli/stage/feed.h"
#include "cli/stage/input_digests.h"

#include <glib.h>

struct rendering {
    struct source source;
    struct preset_setup *setup;
    struct preset *preset;
    struct sums_input *inputs;
    struct sums header;
    struct feed *feed; // NULL until the first frame
};

static bool rendering_next(struct source *source, int64_t from, int64_t *number,
                           struct error *error)
{
    (void)error;
    *number = from < source->length ? from : SOURCE_END;
    return true;
}

static bool start_feed(struct rendering *rendering, struct error *error)
{
    struct preset_setup *setup = rendering->setup;
    if (!setup->chosen.device && !device_choose(&setup->device_options, &setup->chosen, error))
        return false;
    rendering->feed =
        feed_create(setup->chosen.device, setup->cache, rendering->preset, &setup->drawing, error);
    return rendering->feed != NULL;
}

static bool rendering_take(struct source *source, int64_t number, int64_t likely_next,
                           struct source_frame *frame, struct error *error)
{
    struct rendering *rendering = (struct rendering *)source;
    if (!rendering->feed && !start_feed(rendering, error))
        return false;
    const struct frame *rendered =
        feed_frame(rendering->feed, number, likely_next < source->length ? likely_next : -1, error);
    if (!rendered)
        return false;
    size_t size = (size_t)rendered->width * rendered->height * 4;
    frame->image = (struct image){rendered->width, rendered->height,
                                  g_memdup2(rendered->forms[FRAME_RGBA8], size)};
    return true;
}

static void rendering_destroy(struct source *source)
{
    struct rendering *rendering = (struct rendering *)source;
    feed_destroy(rendering->feed);
    g_free(rendering->inputs);
    g_clear_pointer(&rendering->preset, preset_destroy);
    g_free(rendering);
}

static bool load(struct rendering *rendering, const char *name, int threads, struct error *error)
{
    struct preset_setup *setup = rendering->setup;
    struct preset *preset = rendering->preset =
        overrides_load(&setup->overrides, name, NULL, error);
    if (!preset || !drawing_apply(&setup->drawing, preset, error))
        return false;
    if (!setup->cache)
        setup->cache = picture_cache_create(threads);
    rendering->inputs = digests_of_inputs(setup->cache, preset, threads, error);
    if (!rendering->inputs)
        return false;

    const struct scene *scene = &preset->scene;
    rendering->header = (struct sums){.width = scene->width,
                                      .height = scene->height,
                                      .fps = scene->fps,
                                      .frame_count = scene->frame_count,
                                      .inputs = rendering->inputs,
                                      .input_count = preset->picture_count};
    g_strlcpy(rendering->header.preset_digest, preset->digest, SUMS_DIGEST_SIZE);
    rendering->source.header = &rendering->header;
    rendering->source.length = scene->frame_count;
    rendering->source.inputs = preset->inputs;
    rendering->source.input_count = preset->input_count;
    return true;
}

struct source *source_open_preset(const char *name, struct preset_setup *setup, int threads,
                                  struct error *error)
{
    static const struct source_methods methods = {rendering_next, rendering_take,
                                                  rendering_destroy};
    struct rendering *rendering = g_new(struct rendering, 1);
    *rendering =
        (struct rendering){.source = {.methods = &methods, .kind = SOURCE_PRESET}, .setup = setup};
    if (!load(rendering, name, threads, error)) {
        rendering_destroy(&rendering->source);
        return NULL;
    }
    return &rendering->source;
}

void preset_setup_close(struct preset_setup *setup)
{
    g_clear_pointer(&setup->chosen.device, device_close);
    g_clear_pointer(&setup->cache, picture_cache_destroy);
}
