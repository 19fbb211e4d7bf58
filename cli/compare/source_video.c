// A video's frames, numbered from 0 in the order shown.
#include "cli/compare/source.h"

#include "cli/compare/folder_tree.h"
#include "cli/media/file.h"
#include "cli/media/footage_source.h"

#include <glib.h>
#include <libavutil/pixdesc.h>

struct video {
    struct source source;
    struct media *media;
    struct footage_source *webp; // in place of the media
    AVFrame *current;
    int64_t count; // decoded so far; `current` is the last of them
};

static enum media_result read_frame(struct video *video, struct error *error)
{
    if (video->media)
        return media_read(video->media, video->current, error);
    struct footage_frame frame = {0};
    enum media_result result = video->webp->methods->read(video->webp, &frame, error);
    if (result == MEDIA_FRAME) {
        av_frame_unref(video->current);
        av_frame_move_ref(video->current, frame.decoded);
    }
    footage_frame_release(&frame);
    return result;
}

static bool video_next(struct source *source, int64_t from, int64_t *number, struct error *error)
{
    struct video *video = (struct video *)source;
    while (source->length == 0 && video->count <= from) {
        enum media_result result = read_frame(video, error);
        if (result == MEDIA_FAILED)
            return false;
        if (result == MEDIA_FRAME)
            video->count++;
        else if (video->count > 0)
            source->length = video->count;
        else
            return error_set(error, STATUS_BAD_INPUT,
                             "%s: nothing to compare: the video has no frames", source->name);
    }
    *number = from < video->count ? from : SOURCE_END;
    return true;
}

static bool video_take(struct source *source, int64_t number, int64_t likely_next,
                       struct source_frame *frame, struct error *error)
{
    (void)number, (void)likely_next, (void)error;
    struct video *video = (struct video *)source;
    frame->decoded = video->current;
    video->current = av_frame_alloc();
    return true;
}

static void video_close(struct source *source)
{
    struct video *video = (struct video *)source;
    av_frame_free(&video->current);
    if (video->media)
        media_close(video->media);
    else
        video->webp->methods->destroy(video->webp);
}

static void describe(struct source *source, const struct media *media)
{
    int sounds = 0, videos = 0;
    for (unsigned i = 0; i < media->format->nb_streams; i++) {
        const AVStream *stream = media->format->streams[i];
        sounds += stream->codecpar->codec_type == AVMEDIA_TYPE_AUDIO;
        videos += stream->codecpar->codec_type == AVMEDIA_TYPE_VIDEO &&
                  !(stream->disposition & AV_DISPOSITION_ATTACHED_PIC);
    }
    if (sounds)
        omissions_add(&source->left_out, "the sound of %s", media->path);
    if (videos > 1)
        omissions_add(&source->left_out, "the other video tracks of %s", media->path);

    const AVPixFmtDescriptor *pixels = av_pix_fmt_desc_get(media->decoder->pix_fmt);
    source->deep = pixels && pixels->comp[0].depth > 8;
    // These two time each frame by itself, and have no rate.
    enum AVCodecID codec = media->decoder->codec_id;
    AVRational rate = media->stream->avg_frame_rate;
    if (codec != AV_CODEC_ID_GIF && codec != AV_CODEC_ID_APNG && rate.num > 0 && rate.den > 0)
        source->fps = (struct rational){rate.num, rate.den};
}

static struct source *video_create(struct media *media, struct footage_source *webp)
{
    struct video *video = g_new(struct video, 1);
    *video = (struct video){.source = {video_next, video_take, video_close, .kind = SOURCE_VIDEO},
                            .media = media,
                            .webp = webp,
                            .current = av_frame_alloc()};
    if (media)
        describe(&video->source, media);
    return &video->source;
}

struct source *source_open_video(const char *path, int threads, struct error *error)
{
    if (name_has_extension(path, (const char *[]){".webp", NULL})) {
        g_autoptr(GBytes) bytes = file_map(path, error);
        struct footage_source *webp = bytes ? footage_open_webp(path, bytes, error) : NULL;
        return webp ? video_create(NULL, webp) : NULL;
    }
    struct media *media = media_open(path, MEDIA_VIDEO, threads, error);
    return media ? video_create(media, NULL) : NULL;
}
