#include "cli/base/threads.h"
#include "cli/command/command.h"
#include "cli/media/footage.h"
#include "cli/media/tracer.h"
#include "cli/stage/assets_check.h"
#include "cli/stage/cloud_shelf.h"
#include "cli/stage/overrides.h"

#include <glib.h>
#include <inttypes.h>
#include <stdio.h>

struct check_options {
    struct overrides overrides;
};

static bool check_inputs(struct picture_cache *cache, const struct preset *preset,
                         struct error *error)
{
    for (int i = 0; i < preset->picture_count; i++) {
        const struct picture *picture = preset->pictures[i];
        if (!picture_check(cache, picture, error))
            return false;
        if (picture->kind == PICTURE_VIDEO &&
            !footage_check(picture, picture_cache_threads(cache), error))
            return error_prefix(error, "%s: ", picture->place);
    }
    struct rational length;
    return tracer_check(cache, &preset->scene, error) &&
           assets_check(cache, preset, 0, preset->scene.frame_count - 1, error) &&
           clouds_check(&preset->scene, 0, preset->scene.frame_count - 1, true,
                        picture_cache_threads(cache), error) &&
           (!preset->audio.path || listener_measure(preset->listener, &length, error));
}

static void print_summary(const char *name, const struct preset *preset)
{
    const struct scene *scene = &preset->scene;
    double fps = (double)scene->fps.numerator / (double)scene->fps.denominator;
    printf("%s: %dx%d, %" PRId64 " frame%s at %.5g fps (%.10g s)%s%s, digest %s\n", name,
           scene->width, scene->height, scene->frame_count, scene->frame_count == 1 ? "" : "s", fps,
           scene->duration, scene->loop ? ", loop" : "",
           scene_is_transparent(scene) ? ", alpha" : "", preset->digest);
    if (listener_digest(preset->listener)) {
        g_autofree char *pulse = listener_describe(preset->listener);
        printf("%s: %s\n", name, pulse);
    }
}

static bool run(const struct arguments *arguments, struct error *error)
{
    const struct check_options *options = arguments->options;
    struct picture_cache *cache = picture_cache_create(threads_count(0));
    int total = arguments->operands.count, failed = 0;
    for (int i = 0; i < total; i++) {
        const char *name = arguments->operands.items[i];
        struct preset *preset = overrides_load(&options->overrides, name, PIPELINE_COMPUTE, error);
        if (preset && check_inputs(cache, preset, error)) {
            print_summary(name, preset);
        } else {
            failed++;
            if (total > 1)
                fprintf(stderr, "%s\n", error->message);
        }
        preset_destroy(preset);
    }
    picture_cache_destroy(cache);
    if (failed && total > 1)
        error_set(error, STATUS_BAD_INPUT, "%d of %d presets failed the check", failed, total);
    return !failed;
}

const struct command check_command = {
    .name = "check",
    .usage = "PRESET...",
    .summary = "Validate presets and their inputs, without a device",
    .description =
        "Reads each preset, and decodes every picture and the sound track that it names. "
        "Prints the size and length of each good preset, and the first fault in each bad "
        "one. For a preset that listens to its track, a second line gives the tempo.\n\n"
        "The digest covers all that decides the pixels, except what the pictures and the track "
        "hold. "
        "Comments, formatting and file names leave it alone.",
    .examples = (const char *const[]){"motes check scene.yaml",
                                      "motes check morph --var source=a.jpg", NULL},
    .groups =
        (const struct flag_group[]){
            {"Preset", override_flags, offsetof(struct check_options, overrides)}, {0}},
    .options_size = sizeof(struct check_options),
    .min_operands = 1,
    .max_operands = INT32_MAX,
    .offer = OFFER_PRESET,
    .run = run,
};
