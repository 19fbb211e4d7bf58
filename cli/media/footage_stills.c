// Numbered stills as a video. They are read only when developed, so several can be at once.
#include "cli/media/decode.h"
#include "cli/media/file.h"
#include "cli/media/footage_source.h"

// Times that should be equal may each have been rounded to a flick.
enum { SLACK = 16 };

struct stills {
    struct footage_source source;
    const char *const *paths;
    int count, next;
    struct rational fps;
};

static int64_t time_of(const struct stills *stills, int number)
{
    return flicks_from_rational(
        (struct rational){number * stills->fps.denominator, stills->fps.numerator});
}

static enum media_result stills_read(struct footage_source *source, struct footage_frame *frame,
                                     struct error *error)
{
    (void)error;
    struct stills *stills = (struct stills *)source;
    if (stills->next == stills->count)
        return MEDIA_END;
    frame->from = time_of(stills, stills->next) - SLACK;
    frame->path = stills->paths[stills->next++];
    return MEDIA_FRAME;
}

static bool stills_seek(struct footage_source *source, int64_t time, struct error *error)
{
    (void)error;
    struct stills *stills = (struct stills *)source;
    int64_t number = av_rescale_rnd(time, stills->fps.numerator, stills->fps.denominator * FLICKS,
                                    AV_ROUND_DOWN);
    stills->next = (int)MIN(number, stills->count - 1);
    return true;
}

static void stills_destroy(struct footage_source *source)
{
    g_free(source);
}

struct footage_source *footage_open_stills(const char *const *paths, int count, struct rational fps)
{
    static const struct footage_methods methods = {stills_read, stills_seek,
                                                   .destroy = stills_destroy};
    struct stills *stills = g_new(struct stills, 1);
    *stills = (struct stills){{&methods, .slack = SLACK}, paths, count, .fps = fps};
    stills->source.length = time_of(stills, count);
    return &stills->source;
}

bool footage_read_still(const char *path, int threads, struct image *image, struct error *error)
{
    g_autoptr(GBytes) bytes = file_map(path, error);
    struct picture_file file;
    return bytes && ((picture_file_inspect(bytes, path, &file, error) &&
                      decode_picture_file(&file, threads, image, error)) ||
                     error_prefix(error, "%s: ", path));
}
