// A video's frames, numbered from 0 in the order shown.
#include "cli/compare/source.h"

#include "cli/media/media.h"

#include <glib.h>
#include <libavutil/pixdesc.h>

struct video {
    struct source source;
    struct media *media;
    AVFrame *current;
    int64_t count; // decoded so far; `current` is the last of them
};

static bool video_next(struct source *source, int64_t from, int64_t *number, struct error *error)
{
    struct video *video = (struct video *)source;
    while (source->length == 0 && video->count <= from) {
        enum media_result result = media_read(video->media, video->current, error);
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
    media_close(video->media);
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

struct source *source_open_video(const char *path, int threads, struct error *error)
{
    struct media *media = media_open(path, MEDIA_VIDEO, threads, error);
    if (!media)
        return NULL;
    struct video *video = g_new(struct video, 1);
    *video = (struct video){.source = {video_next, video_take, video_close, .kind = SOURCE_VIDEO},
                            .media = media,
                            .current = av_frame_alloc()};
    describe(&video->source, media);
    return &video->source;
}
