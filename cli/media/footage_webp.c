// Animated WebP, which FFmpeg 5.1 can't read. Each frame builds on the last, so going back means
// starting again.
#include "cli/media/footage_source.h"
#include "cli/media/picture_file.h"

#include <libavutil/imgutils.h>
#include <webp/demux.h>

static const int64_t MILLISECOND = FLICKS / 1000;

struct webp {
    struct footage_source source;
    const char *path;
    GBytes *bytes;
    WebPAnimDecoder *decoder;
    WebPAnimInfo info;
    int count;    // of the frames read
    int64_t time; // of the next
};

// How long a whole frame lasts, counting from 1; else 0. As in browsers, next to nothing means a
// tenth of a second.
static int64_t frame_length(const WebPDemuxer *demuxer, int number)
{
    WebPIterator frame;
    if (!WebPDemuxGetFrame(demuxer, number, &frame))
        return 0;
    int64_t length = !frame.complete ? 0 : frame.duration > 10 ? frame.duration : 100;
    WebPDemuxReleaseIterator(&frame);
    return length * MILLISECOND;
}

static bool attach_profile(const WebPDemuxer *demuxer, AVFrame *frame)
{
    WebPChunkIterator icc;
    if (!WebPDemuxGetChunk(demuxer, "ICCP", 1, &icc))
        return true;
    AVFrameSideData *side =
        av_frame_new_side_data(frame, AV_FRAME_DATA_ICC_PROFILE, icc.chunk.size);
    if (side)
        memcpy(side->data, icc.chunk.bytes, icc.chunk.size);
    WebPDemuxReleaseChunkIterator(&icc);
    return side;
}

static enum media_result webp_read(struct footage_source *source, struct footage_frame *frame,
                                   struct error *error)
{
    struct webp *webp = (struct webp *)source;
    if (!WebPAnimDecoderHasMoreFrames(webp->decoder))
        return MEDIA_END;
    uint8_t *canvas = NULL;
    int end = 0;
    if (!WebPAnimDecoderGetNext(webp->decoder, &canvas, &end)) {
        footage_fail(webp->path, "damaged", webp->time, error);
        return MEDIA_FAILED;
    }
    const WebPDemuxer *demuxer = WebPAnimDecoderGetDemuxer(webp->decoder);
    AVFrame *copy = frame->decoded = av_frame_alloc();
    copy->format = AV_PIX_FMT_RGBA;
    copy->width = (int)webp->info.canvas_width;
    copy->height = (int)webp->info.canvas_height;
    if (av_frame_get_buffer(copy, 0) < 0 || !attach_profile(demuxer, copy)) {
        error_out_of_memory(error);
        return MEDIA_FAILED;
    }
    av_image_copy_plane(copy->data[0], copy->linesize[0], canvas, copy->width * 4, copy->width * 4,
                        copy->height);
    frame->path = webp->path;
    frame->from = webp->time - source->slack;
    webp->time += frame_length(demuxer, ++webp->count);
    return MEDIA_FRAME;
}

static bool webp_seek(struct footage_source *source, int64_t time, struct error *error)
{
    (void)time, (void)error;
    struct webp *webp = (struct webp *)source;
    WebPAnimDecoderReset(webp->decoder);
    webp->time = webp->count = 0;
    return true;
}

static void webp_destroy(struct footage_source *source)
{
    struct webp *webp = (struct webp *)source;
    WebPAnimDecoderDelete(webp->decoder);
    g_bytes_unref(webp->bytes);
    g_free(webp);
}

static bool measure(struct webp *webp, const WebPData *data, struct error *error)
{
    WebPDemuxState state = WEBP_DEMUX_PARSE_ERROR;
    WebPDemuxer *demuxer = WebPDemuxPartial(data, &state);
    for (int number = 1; number <= (int)WebPDemuxGetI(demuxer, WEBP_FF_FRAME_COUNT); number++)
        webp->source.length += frame_length(demuxer, number);
    WebPChunkIterator exif;
    if (WebPDemuxGetChunk(demuxer, "EXIF", 1, &exif)) {
        webp->source.orientation = exif_orientation(exif.chunk.bytes, exif.chunk.size);
        WebPDemuxReleaseChunkIterator(&exif);
    }
    int64_t width = WebPDemuxGetI(demuxer, WEBP_FF_CANVAS_WIDTH);
    int64_t height = WebPDemuxGetI(demuxer, WEBP_FF_CANVAS_HEIGHT);
    WebPDemuxDelete(demuxer);
    if (state == WEBP_DEMUX_PARSE_ERROR)
        return error_set(error, STATUS_BAD_INPUT, "%s: the WebP file is damaged", webp->path);
    return state == WEBP_DEMUX_DONE
               ? media_check_footage_size(webp->path, width, height, error)
               : footage_fail(webp->path, "cut short", webp->source.length, error);
}

struct footage_source *footage_open_webp(const char *path, GBytes *bytes, struct error *error)
{
    static const struct footage_methods methods = {webp_read, webp_seek, .destroy = webp_destroy};
    struct webp *webp = g_new(struct webp, 1);
    *webp = (struct webp){.source = {&methods, .slack = MILLISECOND / 2, .pixel_aspect = 1},
                          .path = path,
                          .bytes = g_bytes_ref(bytes)};
    WebPData data = {g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)};
    if (measure(webp, &data, error)) {
        webp->decoder = WebPAnimDecoderNew(&data, NULL);
        if (webp->decoder && WebPAnimDecoderGetInfo(webp->decoder, &webp->info))
            return &webp->source;
        footage_fail(path, "damaged", 0, error);
    }
    webp_destroy(&webp->source);
    return NULL;
}
