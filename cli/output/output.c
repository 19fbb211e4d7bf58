#include "cli/output/kind.h"

#include "cli/base/staged.h"
#include "cli/output/container.h"

#include <glib.h>
#include <libavcodec/avcodec.h>
#include <libavutil/imgutils.h>

static const struct output_kind *kind_for(const char *name)
{
    static const struct {
        const char *ending;
        const struct output_kind *kind;
    } endings[] = {{"/", &png_output},      {".png", &png_output}, {".exr", &exr_output},
                   {".sums", &sums_output}, {".gif", &gif_output}, {".webp", &webp_output},
                   {".apng", &apng_output}};

    if (g_str_equal(name, "-"))
        return &raw_output;
    g_autofree char *lower = g_ascii_strdown(name, -1);
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++)
        if (g_str_has_suffix(lower, endings[i].ending))
            return endings[i].kind;
    return container_for(name) ? &video_output : NULL;
}

bool output_names_sequence(const char *name)
{
    const struct output_kind *kind = kind_for(name);
    return kind == &png_output || kind == &exr_output;
}

static struct output *output_create(const char *name, const char *shape, const struct clip *clip,
                                    struct uptake *uptake, struct error *error)
{
    const struct output_kind *kind = kind_for(name);
    if (!kind) {
        error_set(error, STATUS_BAD_INPUT,
                  "unknown kind of output \"%s\"; end the name in .png, .exr, .mp4, .mov, .webm, "
                  ".mkv, .gif, .webp, .apng or .sums, or in / for a folder of PNGs",
                  name);
        return NULL;
    }
    struct output *output = g_new(struct output, 1);
    *output = (struct output){.kind = kind,
                              .clip = clip,
                              .name = g_strdup(name),
                              .shape = shape,
                              .state = g_malloc0(kind->state_size)};
    if (kind->create(output, uptake, error))
        return output;
    error_prefix(error, "%s: ", name);
    output_destroy(output);
    return NULL;
}

static bool check_uptake(const struct clip *clip, const struct uptake *uptake, struct error *error)
{
    const struct encoder_options *options = &clip->encoder;
    if (options->codec && !uptake->codec) {
        g_autofree char *holders = containers_describe();
        return error_set(error, STATUS_BAD_INPUT, "--codec %s: no output can hold it; %s",
                         options->codec, holders);
    }
    if (options->crf && !uptake->crf)
        return error_set(error, STATUS_BAD_INPUT,
                         "--crf: no output has such a setting; H.264, HEVC, AV1 and VP9 do, and "
                         "WebP takes --encoder-option quality=0 to 100");
    if (options->bit_depth && !uptake->bit_depth)
        return error_set(error, STATUS_BAD_INPUT,
                         "--bit-depth %d: no output has that depth; PNG and FFV1 have 8 or 16, "
                         "H.264, HEVC, AV1 and opaque VP9 have 8 or 10, and ProRes has 10",
                         (int)options->bit_depth);
    if (options->matte.present && clip->transparent && !uptake->matte)
        return error_set(error, STATUS_BAD_INPUT,
                         "--matte: every output keeps its alpha; for an opaque result, use "
                         "--set background=COLOR");
    for (int i = 0; i < options->settings.count; i++)
        if (!uptake->settings[i])
            return error_set(error, STATUS_BAD_INPUT,
                             "--encoder-option %s: no output's encoder has this option; "
                             "`ffmpeg -h encoder=NAME` lists an encoder's own",
                             options->settings.items[i]);
    return true;
}

static bool check_settings(const struct words *settings, struct error *error)
{
    for (int i = 0; i < settings->count; i++)
        if (!strchr(settings->items[i], '='))
            return error_set(error, STATUS_BAD_INPUT,
                             "--encoder-option %s: write KEY=VALUE, such as preset=slow",
                             settings->items[i]);
    return true;
}

bool outputs_create(const char *const *names, const char *const *shapes, int count,
                    const struct clip *clip, struct output **outputs, struct error *error)
{
    struct uptake uptake = {.settings = g_new0(bool, clip->encoder.settings.count + 1)};
    bool good = check_settings(&clip->encoder.settings, error);
    for (int i = 0; i < count; i++) {
        outputs[i] =
            good ? output_create(names[i], shapes ? shapes[i] : NULL, clip, &uptake, error) : NULL;
        good = outputs[i] != NULL;
    }
    good = good && check_uptake(clip, &uptake, error);
    for (int i = 0; !good && i < count; i++)
        g_clear_pointer(&outputs[i], output_destroy);
    g_free(uptake.settings);
    return good;
}

void output_destroy(struct output *output)
{
    if (!output)
        return;
    if (output->kind->destroy)
        output->kind->destroy(output);
    pattern_free(&output->file);
    g_free(output->state);
    g_free(output->name);
    g_free(output);
}

struct output_traits output_traits(const struct output *output)
{
    return output->traits;
}

const struct pattern *output_files(const struct output *output)
{
    return &output->file;
}

char *output_path(const struct output *output, int64_t number)
{
    return output->file.prefix ? pattern_path(&output->file, number) : NULL;
}

bool output_replaces(const struct output *output, const char *path)
{
    if (!output->file.prefix)
        return false;
    if (!output->file.digits)
        return staged_replaces(output->name, path) || staged_replaces(output->file.prefix, path);

    // The file has the name given and, behind a link, a real one. Either may be a frame's.
    g_autofree char *real = realpath(path, NULL);
    const char *spellings[] = {path, real ? real : path};
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        g_autofree char *file_name = g_path_get_basename(spellings[i]);
        int64_t number;
        if (!pattern_matches(&output->file, file_name, &number) ||
            !frame_list_has(output->clip->frames, number))
            continue;
        g_autofree char *written = pattern_path(&output->file, number);
        if (staged_replaces(written, path))
            return true;
    }
    return false;
}

void output_warm_up(struct output *output)
{
    if (output->kind->warm_up)
        output->kind->warm_up(output);
}

bool output_open(struct output *output, struct error *error)
{
    return output->kind->open(output, error);
}

bool output_write(struct output *output, const struct frame *frame, struct arrival arrival,
                  struct error *error)
{
    if (output->traits.concurrent && output->kind->write_placed)
        return output->kind->write_placed(output, frame, arrival, error);
    return output->kind->write(output, frame, error);
}

bool output_finish(struct output *output, struct error *error)
{
    return !output->kind->finish || output->kind->finish(output, error);
}

void output_name_file(struct output *output)
{
    output->file = (struct pattern){.prefix = g_strdup(output->name)};
}

bool output_drop_alpha(const struct clip *clip, const char *format, struct uptake *uptake,
                       struct error *error)
{
    uptake->matte = true;
    if (!clip->transparent || clip->encoder.matte.present)
        return true;
    return error_set(error, STATUS_BAD_INPUT,
                     "the background is transparent, and %s has no alpha here; write .mov "
                     "(ProRes), .webm (VP9), .mkv (FFV1), .webp, .apng, .png or .exr, or lay it on "
                     "a colour with "
                     "--matte COLOR",
                     format);
}

bool output_check_encoder(const struct clip *clip, const char *encoder, struct error *error)
{
    if (!avcodec_find_encoder_by_name(encoder))
        return error_set(error, STATUS_BAD_INPUT, "this build of FFmpeg has no encoder \"%s\"",
                         encoder);
    return av_image_check_size(clip->width, clip->height, 0, NULL) >= 0 ||
           error_set(error, STATUS_BAD_INPUT,
                     "%dx%d is too large for FFmpeg, which stops near 16000x16000; write .png",
                     clip->width, clip->height);
}

bool output_refuse_shards(const struct output *output, struct error *error)
{
    if (!output->clip->shard.count)
        return true;
    return error_set(error, STATUS_BAD_INPUT,
                     "shards of this format can't be joined; with --shard, write .mp4, .mov, "
                     ".webm, .mkv or a sequence of .png or .exr");
}
