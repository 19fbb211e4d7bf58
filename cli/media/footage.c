#include "cli/media/file.h"
#include "cli/media/footage_color.h"
#include "cli/media/footage_planes.h"
#include "cli/media/footage_source.h"
#include "cli/media/image.h"
#include "cli/media/picture_file.h"

#include <libavutil/pixdesc.h>

struct footage {
    const struct picture *picture;
    struct footage_source *source;
    struct cicp_tables *tables; // or NULL
    double width, height;
    int64_t start;
    int64_t first; // when the first frame is due

    // In the source's time. Only the next frame tells how long one lasts.
    struct footage_frame current, next; // each has a path if it is there
    bool ended;                         // there is none after the current one
};

bool footage_fail(const char *path, const char *state, int64_t time, struct error *error)
{
    return error_set(error, STATUS_BAD_INPUT, "%s: the video is %s at %.3f s", path, state,
                     flicks_to_seconds(MAX(time, 0)));
}

void footage_frame_release(struct footage_frame *frame)
{
    av_frame_free(&frame->decoded);
    *frame = (struct footage_frame){0};
}

static struct footage_source *open_source(const struct picture *picture, int threads,
                                          struct error *error)
{
    if (picture->file_count)
        return footage_open_stills(picture->files, picture->file_count, picture->playback.fps);
    g_autoptr(GBytes) bytes = file_map(picture->path, error);
    if (!bytes)
        return NULL;
    struct picture_file file;
    bool is_picture = picture_file_inspect(bytes, picture->path, &file, error);
    if (file.codec == AV_CODEC_ID_WEBP)
        return footage_open_webp(picture->path, bytes, error);
    bool is_avif_sequence =
        file.codec == AV_CODEC_ID_AV1 && file.size > 11 && file.bytes[11] == 's';
    if (is_picture && !file.is_animated && !is_avif_sequence)
        return footage_open_stills(&picture->path, 1, picture->playback.fps);
    return footage_open_stream(picture->path, threads, error);
}

static bool read_first(struct footage *footage, int threads, struct error *error)
{
    struct footage_source *source = footage->source;
    enum media_result result = source->methods->read(source, &footage->current, error);
    if (result != MEDIA_FRAME)
        return result == MEDIA_END &&
               error_set(error, STATUS_BAD_INPUT, "%s: the video has no frames",
                         footage->picture->path);
    footage->first = footage->current.from;
    const AVFrame *frame = footage->current.decoded;
    if (!frame) {
        struct image still;
        if (!footage_read_still(footage->current.path, threads, &still, error))
            return false;
        footage->width = still.width;
        footage->height = still.height;
        image_clear(&still);
        return true;
    }
    bool transposed = source->orientation >= 5;
    double width = frame->width * source->pixel_aspect;
    footage->width = transposed ? frame->height : width;
    footage->height = transposed ? width : frame->height;
    footage->tables = footage_color_tables(frame, footage->picture->path);
    return true;
}

static bool check_start(const struct footage *footage, struct error *error)
{
    return footage_length(footage) > footage->source->slack ||
           error_set(error, STATUS_BAD_INPUT,
                     "%s: the video ends at %g s, so nothing is left after its start",
                     footage->picture->path, flicks_to_seconds(footage->source->length));
}

struct footage *footage_open(const struct picture *picture, int threads, struct error *error)
{
    struct footage *footage = g_new(struct footage, 1);
    *footage = (struct footage){picture, open_source(picture, threads, error),
                                .start = flicks_from_seconds(picture->playback.start)};
    if (footage->source && read_first(footage, threads, error) && check_start(footage, error))
        return footage;
    footage_close(footage);
    return NULL;
}

static void forget_frames(struct footage *footage)
{
    footage_frame_release(&footage->current);
    footage_frame_release(&footage->next);
    footage->ended = false;
}

void footage_close(struct footage *footage)
{
    if (!footage)
        return;
    forget_frames(footage);
    if (footage->source)
        footage->source->methods->destroy(footage->source);
    cicp_tables_destroy(footage->tables);
    g_free(footage);
}

void footage_measure(const struct footage *footage, double *width, double *height)
{
    *width = footage->width;
    *height = footage->height;
}

int64_t footage_length(const struct footage *footage)
{
    return footage->source->length - footage->start;
}

// Leaves a current frame that is due by this time. A seek that overshoots is tried from further
// back.
static bool seek(struct footage *footage, int64_t time, struct error *error)
{
    struct footage_source *source = footage->source;
    for (int64_t back = 0;; back = MAX(back * 3, FLICKS / 2)) {
        forget_frames(footage);
        int64_t aim = MAX(time - back, 0);
        if (!source->methods->seek(source, aim, error))
            return false;
        enum media_result result = source->methods->read(source, &footage->current, error);
        if (result == MEDIA_FAILED)
            return false;
        if (result == MEDIA_FRAME && footage->current.from <= time)
            return true;
        if (aim == 0)
            return footage_fail(footage->picture->path, "damaged", 0, error);
    }
}

static bool go_to(struct footage *footage, int64_t time, struct error *error)
{
    struct footage_source *source = footage->source;
    const struct footage_methods *methods = source->methods;
    bool is_ahead = footage->next.path ? time >= footage->next.from : !footage->ended;
    if ((!footage->current.path || time < footage->current.from ||
         (is_ahead && methods->is_far && methods->is_far(source, footage->current.from, time))) &&
        !seek(footage, time, error))
        return false;
    while (!footage->ended) {
        if (!footage->next.path) {
            enum media_result result = methods->read(source, &footage->next, error);
            footage->ended = result == MEDIA_END;
            if (result != MEDIA_FRAME)
                return footage->ended;
        }
        if (footage->next.from > time)
            break;
        footage_frame_release(&footage->current);
        footage->current = footage->next;
        footage->next = (struct footage_frame){0};
    }
    return true;
}

static bool reach(struct footage *footage, int64_t time, struct error *error)
{
    struct footage_source *source = footage->source;
    while (!go_to(footage, MAX(MIN(time, source->length), footage->first), error)) {
        forget_frames(footage);
        if (!source->methods->take_care || !source->methods->take_care(source))
            return false;
    }
    return true;
}

bool footage_find(struct footage *footage, int64_t time, struct footage_frame *frame,
                  struct error *error)
{
    bool loops = footage->picture->playback.loop;
    int64_t length = footage_length(footage), slack = footage->source->slack;
    int64_t lap = loops && time > 0 ? (time + slack) / length * length : 0;
    if (!reach(footage, footage->start + MAX(time - lap, 0), error))
        return false;

    const struct footage_frame *current = &footage->current;
    bool is_first = current->from <= MAX(footage->start, footage->first);
    int64_t end = loops ? lap + length - slack : INT64_MAX;
    *frame = (struct footage_frame){
        .from = !is_first ? lap + current->from - footage->start
                : lap > 0 ? lap - slack
                          : INT64_MIN,
        .until = footage->ended ? end : MIN(lap + footage->next.from - footage->start, end),
        .path = current->path,
        .decoded = current->decoded ? av_frame_clone(current->decoded) : NULL,
    };
    return frame->decoded || !current->decoded || error_out_of_memory(error);
}

bool footage_develop(const struct footage *footage, const struct footage_frame *frame, int threads,
                     struct image *image, struct error *error)
{
    if (!frame->decoded)
        return footage_read_still(frame->path, threads, image, error);
    if (footage_color_convert(frame->decoded, footage->tables, threads, image, error) &&
        image_orient(image, footage->source->orientation, threads, error))
        return true;
    image_clear(image);
    return error_prefix(error, "%s: ", frame->path);
}

bool footage_can_render(const struct footage_frame *frame)
{
    return frame->decoded && footage_planes_are_plain(frame->decoded);
}

bool footage_render(const struct footage *footage, const struct footage_frame *frame,
                    struct view view, int threads, struct image *image, struct error *error)
{
    int orientation = footage->source->orientation;
    const AVFrame *decoded = frame->decoded;
    struct view stored = view_as_stored(view, orientation);
    if (!footage->tables && stored.full_width == decoded->width &&
        stored.full_height == decoded->height && !footage_planes_match_ffmpeg(decoded)) {
        struct image whole;
        bool done = footage_develop(footage, frame, threads, &whole, error) &&
                    image_scale(&whole, view, threads, image, error);
        image_clear(&whole);
        return done;
    }
    if (!footage_planes_render(decoded, footage->tables, stored, threads, image, error))
        return false;
    if (image_orient(image, orientation, threads, error))
        return true;
    image_clear(image);
    return false;
}

bool footage_frame_is_opaque(const struct footage_frame *frame)
{
    return frame->decoded && !(av_pix_fmt_desc_get(frame->decoded->format)->flags &
                               (AV_PIX_FMT_FLAG_ALPHA | AV_PIX_FMT_FLAG_PAL));
}

bool footage_check(const struct picture *picture, int threads, struct error *error)
{
    struct footage *footage = footage_open(picture, threads, error);
    bool is_sound = footage;
    for (int64_t time = 0; is_sound && time < footage_length(footage) - footage->source->slack;) {
        struct footage_frame frame = {0};
        struct image still = {0};
        is_sound = footage_find(footage, time, &frame, error) &&
                   (frame.decoded || footage_read_still(frame.path, threads, &still, error));
        time = frame.until;
        footage_frame_release(&frame);
        image_clear(&still);
    }
    footage_close(footage);
    return is_sound;
}
