#include "cli/media/original.h"

#include "cli/base/fingerprint.h"
#include "cli/base/warning.h"
#include "cli/media/decode.h"
#include "cli/media/file.h"
#include "cli/media/model/model.h"
#include "cli/media/svg_mend.h"
#include "gles/base/embedded.h"

#include <errno.h>
#include <libavutil/md5.h>
#include <stdio.h>

enum { DIGEST_SIDE = 256 }; // drawings are fitted in this square for their digests

extern const struct embedded_file artwork_files[];

static GBytes *find_artwork(const char *name, struct error *error)
{
    g_autofree char *file = g_strconcat(name, ".svg", NULL);
    const char *document = embedded_find(artwork_files, file);
    if (document)
        return g_bytes_new_static(document, strlen(document));
    error_set(error, STATUS_BAD_INPUT, "unknown built-in artwork \"%s\"", name);
    return NULL;
}

static bool open_bytes(GBytes *bytes, const struct picture *picture, int threads,
                       struct original *original, struct error *error)
{
    struct picture_file file;
    if (!picture_file_inspect(bytes, picture->path, &file, error))
        return false;
    if (file.codec != AV_CODEC_ID_SVG && picture->trim && picture->trim_given)
        return error_set(error, STATUS_BAD_INPUT,
                         "it is made of pixels, and \"trim\" is for an SVG");
    if (file.codec != AV_CODEC_ID_SVG)
        return decode_picture_file(&file, threads, &original->image, error);
    g_autoptr(GChecksum) sources = g_checksum_new(G_CHECKSUM_MD5);
    g_checksum_update(sources, file.bytes, (gssize)file.size);
    g_autoptr(GBytes) document = picture->kind == PICTURE_FILE
                                     ? svg_mend(&file, threads, sources, error)
                                     : g_bytes_ref(bytes);
    g_strlcpy(original->source, g_checksum_get_string(sources), sizeof original->source);
    original->drawing = document ? svg_create(document, error) : NULL;
    if (original->drawing && picture->trim && !svg_trim(original->drawing, error)) {
        original->drawing->destroy(original->drawing);
        original->drawing = NULL;
    }
    return original->drawing;
}

static void warn_if_blank(const struct original *original, const struct image *image)
{
    if (original->name && image_is_transparent(image))
        warn("%s: the picture comes out wholly transparent", original->name);
}

bool original_develop(const struct footage *footage, const struct footage_frame *frame, int threads,
                      struct original *original, struct error *error)
{
    original->threads = threads;
    footage_measure(footage, &original->width, &original->height);
    if (!footage_can_render(frame))
        return footage_develop(footage, frame, threads, &original->image, error);
    original->footage = footage;
    original->frame = frame;
    return true;
}

static bool open_video(const struct picture *picture, int threads, struct original *original,
                       struct error *error)
{
    struct footage *footage = footage_open(picture, threads, error);
    struct footage_frame frame = {0};
    bool opened = footage && footage_find(footage, 0, &frame, error) &&
                  footage_develop(footage, &frame, threads, &original->image, error);
    if (opened)
        footage_measure(footage, &original->width, &original->height);
    footage_frame_release(&frame);
    footage_close(footage);
    return opened;
}

bool original_open(const struct picture *picture, struct fonts *fonts, int threads,
                   struct original *original, struct error *error)
{
    if (picture->kind == PICTURE_VIDEO)
        return open_video(picture, threads, original, error);
    if (picture->kind == PICTURE_MODEL)
        return (original->model = model_open(picture, threads, error));
    g_free(original->name);
    original->name = picture->kind == PICTURE_TEXT
                         ? g_strdup_printf("the text \"%s\"", picture->text.string)
                         : g_strdup(picture->path);
    if (picture->kind == PICTURE_TEXT) {
        original->drawing = text_create(fonts, &picture->text, error);
        if (!original->drawing)
            return false;
    } else {
        g_autoptr(GBytes) bytes = picture->kind == PICTURE_FILE
                                      ? file_map(picture->path, error)
                                      : find_artwork(picture->path, error);
        if (!bytes)
            return false;
        if (!open_bytes(bytes, picture, threads, original, error))
            return error_prefix(error, "%s: ", picture->path);
    }
    original->width = original->drawing ? original->drawing->width : original->image.width;
    original->height = original->drawing ? original->drawing->height : original->image.height;
    if (!original->drawing)
        warn_if_blank(original, &original->image);
    return true;
}

bool original_is_open(const struct original *original)
{
    return original->drawing || original->model || original->image.pixels;
}

void original_close(struct original *original)
{
    if (original->drawing)
        original->drawing->destroy(original->drawing);
    original->drawing = NULL;
    g_clear_pointer(&original->model, model_close);
    g_clear_pointer(&original->name, g_free);
    image_clear(&original->image);
}

bool original_render(const struct original *original, struct view view, int threads,
                     struct image *image, struct error *error)
{
    if (original->frame)
        return footage_render(original->footage, original->frame, view, threads, image, error);
    bool done = original->drawing ? drawing_render(original->drawing, view, image, error)
                                  : image_scale(&original->image, view, threads, image, error);
    if (done)
        warn_if_blank(original, image);
    return done;
}

bool original_sum_files(const struct picture *picture, struct original *original,
                        struct error *error)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    for (int i = 0; i < MAX(picture->file_count, 1); i++) {
        const char *path = picture->file_count ? picture->files[i] : picture->path;
        char fingerprint[FINGERPRINT_SIZE];
        if (!fingerprint_file(path, fingerprint))
            return error_set(error, STATUS_BAD_INPUT, "%s: %s", path, g_strerror(errno));
        g_checksum_update(sum, (const guchar *)fingerprint, (gssize)strlen(fingerprint) + 1);
    }
    g_strlcpy(original->source, g_checksum_get_string(sum), sizeof original->source);
    return true;
}

// A change too fine for the small drawing still shows in an SVG document's own digest.
bool original_digest(const struct original *original, char digest[PICTURE_DIGEST_SIZE],
                     struct error *error)
{
    if (original->model) {
        model_digest(original->model, digest);
        return true;
    }
    struct image drawn = {0};
    struct view view =
        view_fit(original->width, original->height, DIGEST_SIDE, DIGEST_SIDE, FIT_STRETCH);
    if (original->drawing && !original_render(original, view, 1, &drawn, error))
        return false;
    const struct image *image = original->drawing ? &drawn : &original->image;
    g_autofree char *heading =
        g_strdup_printf("%dx%d%s\n", image->width, image->height, original->source);
    uint8_t sum[16];
    struct AVMD5 *md5 = av_md5_alloc();
    av_md5_init(md5);
    av_md5_update(md5, (const uint8_t *)heading, strlen(heading));
    av_md5_update(md5, image->pixels, (size_t)image->width * image->height * 4);
    av_md5_final(md5, sum);
    av_free(md5);
    image_clear(&drawn);
    for (size_t i = 0; i < sizeof sum; i++)
        snprintf(digest + 2 * i, 3, "%02x", sum[i]);
    return true;
}
