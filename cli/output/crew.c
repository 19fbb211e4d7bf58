#include "cli/output/crew.h"

#include "cli/output/planes.h"

#include <errno.h>
#include <glib.h>
#include <pthread.h>

// FFV1 shares a frame's 16 slices among threads, but most of the work is often in the middle four.
// Each encoder clears room for the largest packet that there could be, so they are kept few.
enum { FFV1_THREADS = 4, FFV1_PIXEL_BYTES = 148, FFV1_BUDGET = 1200 << 20 };

struct member {
    AVCodecContext *encoder; // NULL until it is first needed
    AVFrame *planes;
    int64_t frames_sent;
};

struct crew {
    struct encoding encoding; // borrows its options
    struct clip clip;         // as much as encoding reads, with each member's threads
    struct member *members;
    int size;

    pthread_mutex_t lock; // over the rest
    pthread_cond_t freed;
    GSList *idle; // the last used first, so that no more are started than are needed
};

bool crew_can_encode(const struct encoding *encoding)
{
    return encoding->tuning->frames_stand_alone && !encoding->is_customised;
}

struct crew *crew_create(const struct encoding *encoding, const struct clip *clip,
                         int64_t frame_count, struct error *error)
{
    struct crew *crew = g_new(struct crew, 1);
    *crew = (struct crew){*encoding,
                          {clip->width, clip->height, clip->fps, .transparent = clip->transparent,
                           .encoder = clip->encoder, .threads = clip->threads},
                          .lock = PTHREAD_MUTEX_INITIALIZER,
                          .freed = PTHREAD_COND_INITIALIZER};
    crew->encoding.answers_at_once = true;
    int64_t size = MIN(clip->threads, frame_count);
    bool is_ffv1 = encoding->encoder->id == AV_CODEC_ID_FFV1;
    if (is_ffv1)
        size = MIN(MIN(size, clip->threads / FFV1_THREADS),
                   FFV1_BUDGET / FFV1_PIXEL_BYTES / clip->width / clip->height);
    crew->size = (int)MAX(size, 1);
    crew->clip.threads = MIN(clip->threads, (is_ffv1 ? 2 : 1) * clip->threads / crew->size);
    crew->members = g_new0(struct member, crew->size);
    for (int i = crew->size - 1; i >= 0; i--)
        crew->idle = g_slist_prepend(crew->idle, &crew->members[i]);
    if ((crew->members->encoder = encoding_start(&crew->encoding, &crew->clip, error)))
        return crew;
    crew_destroy(crew);
    return NULL;
}

void crew_destroy(struct crew *crew)
{
    if (!crew)
        return;
    for (int i = 0; i < crew->size; i++) {
        encoding_stop(&crew->members[i].encoder);
        av_frame_free(&crew->members[i].planes);
    }
    g_slist_free(crew->idle);
    g_free(crew->members);
    g_free(crew);
}

const AVCodecContext *crew_leader(const struct crew *crew)
{
    return crew->members->encoder;
}

static int encode_with(const struct crew *crew, struct member *member, const struct frame *frame,
                       AVPacket *packet)
{
    // Since the first one started, another can only want for memory.
    struct error unused;
    if (!member->encoder &&
        !(member->encoder = encoding_start(&crew->encoding, &crew->clip, &unused)))
        return AVERROR(ENOMEM);
    int code = encoding_ready_planes(member->encoder, crew->encoding.format, &member->planes);
    if (code < 0)
        return code;
    planes_fill(member->planes, frame, &crew->clip);
    member->planes->pts = member->frames_sent++;
    errno = 0;
    code = avcodec_send_frame(member->encoder, member->planes);
    return encoding_true_code(code < 0 ? code : avcodec_receive_packet(member->encoder, packet));
}

int crew_encode(struct crew *crew, const struct frame *frame, AVPacket *packet)
{
    pthread_mutex_lock(&crew->lock);
    while (!crew->idle)
        pthread_cond_wait(&crew->freed, &crew->lock);
    struct member *member = crew->idle->data;
    crew->idle = g_slist_delete_link(crew->idle, crew->idle);
    pthread_mutex_unlock(&crew->lock);

    int code = encode_with(crew, member, frame, packet);

    pthread_mutex_lock(&crew->lock);
    crew->idle = g_slist_prepend(crew->idle, member);
    pthread_cond_signal(&crew->freed);
    pthread_mutex_unlock(&crew->lock);
    return code;
}
