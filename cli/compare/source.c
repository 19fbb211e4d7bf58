#include "cli/compare/source.h"

#include "cli/compare/folder_tree.h"
#include "cli/media/decode.h"
#include "cli/media/file.h"
#include "cli/media/png_decode.h"
#include "cli/preset/preset.h"
#include "cli/stage/stage.h"

#include <glib.h>
#include <libavutil/intreadwrite.h>

const char *const source_kind_names[] = {"picture", "sequence", "video", "sums", "preset"};

// An APNG has a chunk that says so before its pixels.
static bool png_is_animated(GBytes *file)
{
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(file, &size);
    for (size_t at = 8; at + 12 <= size && memcmp(bytes + at + 4, "IDAT", 4) != 0;
         at += 12 + (size_t)AV_RB32(bytes + at))
        if (memcmp(bytes + at + 4, "acTL", 4) == 0)
            return true;
    return false;
}

static bool is_animation(const char *path)
{
    struct error reported_by_decoding;
    g_autoptr(GBytes) file = file_map(path, &reported_by_decoding);
    return file && png_is_animated(file);
}

static struct source *open_by_name(const char *name, const struct show_options *options,
                                   struct stage *stage, struct error *error)
{
    static const char *const videos[] = {".mp4", ".m4v",  ".mov",  ".webm", ".mkv",
                                         ".gif", ".apng", ".webp", NULL};
    static const char *const pictures[] = {".png", NULL};
    static const char *const sums[] = {".sums", NULL};

    // A preset comes before a folder of its name, or `compare snow snow/` would always pass.
    if (preset_is_named_by(name))
        return source_open_preset(name, options, stage, error);
    if (name_has_extension(name, pictures) && is_animation(name))
        return source_open_video(name, stage->threads, error);
    if (g_file_test(name, G_FILE_TEST_IS_DIR) || name_has_extension(name, pictures))
        return source_open_files(name, error);
    if (name_has_extension(name, videos))
        return source_open_video(name, stage->threads, error);
    if (name_has_extension(name, sums))
        return source_open_sums(name, error);
    if (g_file_test(name, G_FILE_TEST_EXISTS) ||
        name_has_extension(name, (const char *[]){".exr", NULL}))
        error_set(
            error, STATUS_BAD_INPUT,
            "%s: can't compare this kind of file; .png, .mp4, .mov, .webm, .mkv, .gif, .apng, "
            ".webp, .sums and presets (.yaml, .json) work",
            name);
    else
        error_set(error, STATUS_BAD_INPUT, "%s: no such file, folder or built-in preset", name);
    return NULL;
}

struct source *source_open(const char *name, const struct show_options *options,
                           struct stage *stage, struct error *error)
{
    struct source *source = open_by_name(name, options, stage, error);
    if (!source)
        return NULL;
    source->name = name;
    if (source->header)
        source->fps = source->header->fps;
    if (source->kind != SOURCE_PRESET && source->kind != SOURCE_SEQUENCE) {
        source->inputs = &source->name;
        source->input_count = 1;
    }
    return source;
}

void source_destroy(struct source *source)
{
    if (!source)
        return;
    omissions_clear(&source->left_out);
    source->close(source);
    g_free(source);
}

bool source_frames_are_copies(const struct source_frame frames[2])
{
    if (!frames[0].path || !frames[1].path)
        return false;
    struct error reported_by_decoding;
    g_autoptr(GBytes) a = file_map(frames[0].path, &reported_by_decoding);
    g_autoptr(GBytes) b = file_map(frames[1].path, &reported_by_decoding);
    return a && b && g_bytes_equal(a, b);
}

bool source_frame_decode(struct source_frame *frame, struct error *error)
{
    if (frame->path) {
        g_autoptr(GBytes) file = file_map(frame->path, error);
        frame->animated = file && png_is_animated(file);
        return file && (png_decode_stored(g_bytes_get_data(file, NULL), g_bytes_get_size(file),
                                          &frame->image, &frame->deep, error) ||
                        error_prefix(error, "%s: ", frame->path));
    }
    if (!frame->decoded)
        return true;
    bool converted = decode_frame(frame->decoded, 1, &frame->image, error);
    av_frame_free(&frame->decoded);
    return converted;
}

void source_frame_clear(struct source_frame *frame)
{
    av_frame_free(&frame->decoded);
    free(frame->image.pixels);
    g_free(frame->deep);
    *frame = (struct source_frame){0};
}
