#include "cli/job/identity.h"

#include <errno.h>
#include <glib.h>
#include <inttypes.h>

// Raise it only in a release that corrects wrong pixels: it makes every resumed job start again.
enum { PIXELS_REVISION = 1 };

// Each part ends with a zero byte, so that no two lists run together alike.
G_GNUC_PRINTF(2, 3) static void add(GChecksum *sum, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_checksum_update(sum, (const guchar *)text, (gssize)strlen(text) + 1);
}

static bool add_file(GChecksum *sum, const char *path, const struct stage *stage,
                     struct error *error)
{
    char fingerprint[FINGERPRINT_SIZE];
    if (!input_watch_fingerprint(stage->watch, path, fingerprint))
        return error_set(error, STATUS_BAD_INPUT, "%s: %s", path, g_strerror(errno));
    add(sum, "file %s", fingerprint);
    return true;
}

// A file goes by its bytes, so that a shard need not decode slides that it doesn't show.
static bool add_picture(GChecksum *sum, const struct picture *picture, const struct stage *stage,
                        struct error *error)
{
    for (int i = 0; i < picture->file_count; i++)
        if (!add_file(sum, picture->files[i], stage, error))
            return false;
    if (picture->kind == PICTURE_VIDEO && picture->file_count)
        return true;
    if (picture->kind == PICTURE_FILE || picture->kind == PICTURE_VIDEO)
        return add_file(sum, picture->path, stage, error);
    char digest[PICTURE_DIGEST_SIZE];
    if (!picture_digest(stage->cache, picture, digest, error))
        return false;
    add(sum, "drawn %s", digest);
    return true;
}

static bool add_cloud(GChecksum *sum, const struct cloud *cloud, const struct stage *stage,
                      struct error *error)
{
    if (cloud->file_count)
        add(sum, "cloud %d %s", cloud->file_count, cloud->is_artwork ? cloud->files[0] : "");
    for (int i = 0; i < cloud->file_count && !cloud->is_artwork; i++)
        if (!add_file(sum, cloud->files[i], stage, error))
            return false;
    return true;
}

static bool add_clip(GChecksum *sum, const struct job_options *options, const struct clip *clip,
                     const struct stage *stage, struct error *error)
{
    if (frame_list_is_contiguous(clip->frames))
        add(sum, "%" PRId64 " frames from %" PRId64, frame_list_count(clip->frames),
            frame_list_at(clip->frames, 0));
    else
        add(sum, "frames %s", options->frames);

    const struct encoder_options *encoder = &clip->encoder;
    add(sum, "codec %s", encoder->codec ? encoder->codec : "");
    add(sum, "crf %s", encoder->crf ? encoder->crf : "");
    for (int i = 0; i < encoder->settings.count; i++)
        add(sum, "option %s", encoder->settings.items[i]);

    const struct soundtrack *sound = &clip->sound;
    if (!sound->path)
        return true;
    add(sum, "sound %a %a %a", sound->start, sound->fade_in, sound->fade_out);
    return add_file(sum, sound->path, stage, error);
}

bool identity_compute(struct identity *identity, const struct job_options *options,
                      const struct preset *preset, const struct clip *clip,
                      const struct stage *stage, struct error *error)
{
    const struct matte *matte = &clip->encoder.matte;
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    add(sum, "revision %d %s %s", PIXELS_REVISION, preset->digest,
        pipeline_names[options->drawing.pipeline]);
    add(sum, "depth %" PRId64 " matte %d %d %d %d", clip->encoder.bit_depth, matte->present,
        matte->color[0], matte->color[1], matte->color[2]);
    for (int i = 0; i < preset->picture_count; i++)
        if (!add_picture(sum, preset->pictures[i], stage, error))
            return false;
    for (int i = 0; i < preset->scene.layer_count; i++)
        if (!add_cloud(sum, &preset->scene.layers[i].cloud, stage, error))
            return false;
    if (listener_digest(preset->listener))
        add(sum, "heard %s", listener_digest(preset->listener));

    g_autoptr(GChecksum) whole = g_checksum_copy(sum);
    if (!add_clip(whole, options, clip, stage, error))
        return false;
    g_strlcpy(identity->pixels, g_checksum_get_string(sum), IDENTITY_SIZE);
    g_strlcpy(identity->clip, g_checksum_get_string(whole), IDENTITY_SIZE);
    return true;
}
