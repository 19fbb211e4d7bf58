#include "cli/job/writers.h"

#include "gles/base/stopwatch.h"

#include <glib.h>
#include <pthread.h>

// The slots that one output has yet to write, oldest first.
struct lane {
    const struct destination *destination;
    GQueue queue; // of struct slot
    int busy;     // threads that are opening, writing or finishing it
    bool finished;
    int64_t frames_begun;
    uint64_t content; // of the last of those
};

struct slot {
    const struct frame *frame;
    int readers;
};

struct delivery {
    struct writers *writers;
    const struct job *job;
    struct lane *lanes;
    int lane_count, open_count;

    struct slot slots[RENDERER_MAX_SLOTS];
    int free_slots[RENDERER_MAX_SLOTS], free_count;
    int unwritten; // frames queued or being written, once for each lane
    bool closed;
    struct error failure;
    struct delivery_state state;
};

struct writers {
    pthread_mutex_t lock; // for all here but `threads`, and all in the deliveries
    pthread_cond_t work, news;
    bool has_news, stopping;
    int room;           // how many more frames of concurrent outputs may be begun
    GSList *deliveries; // oldest first
    pthread_t *threads;
    int thread_count;
};

static void release_slot(struct delivery *delivery, int slot)
{
    delivery->free_slots[delivery->free_count++] = slot;
    delivery->state.frames_written++;
}

static void note_failure(struct delivery *delivery, const struct error *error)
{
    if (delivery->state.failure)
        return;
    delivery->failure = *error;
    delivery->state.failure = &delivery->failure;
}

static void update_stage(struct delivery *delivery)
{
    bool failed = delivery->state.failure, idle = true, finished = true;
    for (int i = 0; i < delivery->lane_count; i++) {
        idle &= delivery->lanes[i].busy == 0;
        finished &= delivery->lanes[i].finished;
    }
    if (delivery->closed && idle && (failed || finished)) {
        delivery->state.stage = DELIVERY_OVER;
    } else if (delivery->closed && !delivery->unwritten) {
        delivery->state.stage = DELIVERY_FINISHING;
        pthread_cond_broadcast(&delivery->writers->work);
    }
    delivery->writers->has_news = true;
    pthread_cond_signal(&delivery->writers->news);
}

static bool lane_has_work(const struct delivery *delivery, const struct lane *lane)
{
    if (delivery->state.failure)
        return false;
    // One at a time, and all before any frame: an encoder may yet refuse its settings.
    if (delivery->open_count < delivery->lane_count)
        return lane == &delivery->lanes[delivery->open_count] && !lane->busy;
    if (delivery->state.stage == DELIVERY_FINISHING)
        return !lane->busy && !lane->finished;
    return lane->queue.length &&
           (lane->destination->traits.concurrent ? delivery->writers->room > 0 : !lane->busy);
}

// These three are called with the lock held, and let go of it while they work.
static bool open_lane(struct delivery *delivery, struct lane *lane, struct error *error)
{
    pthread_mutex_unlock(&delivery->writers->lock);
    bool opened = output_open(lane->destination->output, error);
    pthread_mutex_lock(&delivery->writers->lock);
    delivery->open_count++;
    return opened;
}

static bool write_next(struct delivery *delivery, struct lane *lane, struct error *error)
{
    struct writers *writers = delivery->writers;
    const struct destination *destination = lane->destination;
    struct slot *slot = g_queue_pop_head(&lane->queue);
    writers->room -= destination->traits.concurrent;
    struct arrival arrival = {lane->frames_begun,
                              lane->frames_begun > 0 && slot->frame->content == lane->content};
    lane->frames_begun++;
    lane->content = slot->frame->content;

    pthread_mutex_unlock(&writers->lock);
    double start = seconds_now();
    bool written = job_check_segment(delivery->job, destination, error) &&
                   output_write(destination->output, slot->frame, arrival, error) &&
                   (!destination->traits.sequence ||
                    job_record(delivery->job, destination, slot->frame->number, error));
    pthread_mutex_lock(&writers->lock);

    delivery->state.write_seconds += seconds_now() - start;
    writers->room += destination->traits.concurrent;
    delivery->unwritten--;
    if (--slot->readers == 0)
        release_slot(delivery, (int)(slot - delivery->slots));
    return written;
}

static bool finish(struct delivery *delivery, struct lane *lane, struct error *error)
{
    const struct destination *destination = lane->destination;
    pthread_mutex_unlock(&delivery->writers->lock);
    double start = seconds_now();
    bool finished =
        output_finish(destination->output, error) &&
        (destination->traits.sequence || job_record(delivery->job, destination, 0, error));
    pthread_mutex_lock(&delivery->writers->lock);

    delivery->state.finish_seconds += seconds_now() - start;
    lane->finished = true;
    return finished;
}

// The oldest job's longest queue, so that no output falls behind and holds every slot.
static struct lane *find_work(const struct writers *writers, struct delivery **owner)
{
    for (const GSList *link = writers->deliveries; link; link = link->next) {
        *owner = link->data;
        struct lane *best = NULL;
        for (int i = 0; i < (*owner)->lane_count; i++) {
            struct lane *lane = &(*owner)->lanes[i];
            if (lane_has_work(*owner, lane) && (!best || lane->queue.length > best->queue.length))
                best = lane;
        }
        if (best)
            return best;
    }
    return NULL;
}

static void *serve(void *user)
{
    struct writers *writers = user;
    pthread_mutex_lock(&writers->lock);
    while (!writers->stopping) {
        struct delivery *delivery;
        struct lane *lane = find_work(writers, &delivery);
        if (!lane) {
            pthread_cond_wait(&writers->work, &writers->lock);
            continue;
        }
        // There may be more work than this thread takes.
        lane->busy++;
        pthread_cond_signal(&writers->work);
        struct error error;
        if (!(delivery->open_count < delivery->lane_count ? open_lane
              : lane->queue.length                        ? write_next
                                                          : finish)(delivery, lane, &error))
            note_failure(delivery, &error);
        lane->busy--;
        update_stage(delivery);
    }
    pthread_mutex_unlock(&writers->lock);
    return NULL;
}

struct writers *writers_create(int threads, int streams, struct error *error)
{
    struct writers *writers = g_new(struct writers, 1);
    *writers = (struct writers){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER,
                                PTHREAD_COND_INITIALIZER, .room = MIN(threads, RENDERER_MAX_SLOTS)};
    int wanted = writers->room + streams, refusal = 0;
    writers->threads = g_new(pthread_t, wanted);

    // Fewer threads are only slower.
    while (writers->thread_count < wanted && !refusal) {
        refusal = pthread_create(&writers->threads[writers->thread_count], NULL, serve, writers);
        writers->thread_count += !refusal;
    }
    if (writers->thread_count > 0)
        return writers;
    error_set(error, STATUS_OUTPUT, "can't start a thread to write with: %s", g_strerror(refusal));
    writers_destroy(writers);
    return NULL;
}

void writers_destroy(struct writers *writers)
{
    pthread_mutex_lock(&writers->lock);
    writers->stopping = true;
    pthread_cond_broadcast(&writers->work);
    pthread_mutex_unlock(&writers->lock);
    for (int i = 0; i < writers->thread_count; i++)
        pthread_join(writers->threads[i], NULL);
    g_free(writers->threads);
    g_free(writers);
}

void writers_wait(struct writers *writers)
{
    int64_t until = g_get_real_time() + G_USEC_PER_SEC / 10;
    struct timespec deadline = {until / G_USEC_PER_SEC, until % G_USEC_PER_SEC * 1000};
    pthread_mutex_lock(&writers->lock);
    if (!writers->has_news)
        pthread_cond_timedwait(&writers->news, &writers->lock, &deadline);
    writers->has_news = false;
    pthread_mutex_unlock(&writers->lock);
}

struct delivery *delivery_create(struct writers *writers, const struct job *job, int slot_count)
{
    struct delivery *delivery = g_new0(struct delivery, 1);
    delivery->writers = writers;
    delivery->job = job;
    delivery->lanes = g_new0(struct lane, job->destination_count);
    for (int i = 0; i < job->destination_count; i++)
        if (!job->destinations[i].complete)
            delivery->lanes[delivery->lane_count++].destination = &job->destinations[i];
    while (slot_count > 0)
        delivery->free_slots[delivery->free_count++] = --slot_count;

    pthread_mutex_lock(&writers->lock);
    writers->deliveries = g_slist_append(writers->deliveries, delivery);
    pthread_cond_signal(&writers->work);
    pthread_mutex_unlock(&writers->lock);
    return delivery;
}

void delivery_destroy(struct delivery *delivery)
{
    struct writers *writers = delivery->writers;
    pthread_mutex_lock(&writers->lock);
    writers->deliveries = g_slist_remove(writers->deliveries, delivery);
    pthread_mutex_unlock(&writers->lock);
    for (int i = 0; i < delivery->lane_count; i++)
        g_queue_clear(&delivery->lanes[i].queue);
    g_free(delivery->lanes);
    g_free(delivery);
}

struct delivery_state delivery_state(struct delivery *delivery)
{
    pthread_mutex_lock(&delivery->writers->lock);
    struct delivery_state state = delivery->state;
    state.has_free_slot = delivery->free_count > 0;
    pthread_mutex_unlock(&delivery->writers->lock);
    return state;
}

int delivery_claim_slot(struct delivery *delivery)
{
    pthread_mutex_lock(&delivery->writers->lock);
    int slot = delivery->free_slots[--delivery->free_count];
    pthread_mutex_unlock(&delivery->writers->lock);
    return slot;
}

void delivery_post(struct delivery *delivery, int slot, const struct frame *frame, int64_t index)
{
    pthread_mutex_lock(&delivery->writers->lock);
    int readers = 0;
    for (int i = 0; i < delivery->lane_count; i++) {
        struct lane *lane = &delivery->lanes[i];
        if (destination_needs_frame(lane->destination, index)) {
            g_queue_push_tail(&lane->queue, &delivery->slots[slot]);
            readers++;
        }
    }
    delivery->slots[slot] = (struct slot){frame, readers};
    delivery->unwritten += readers;
    if (readers == 0)
        release_slot(delivery, slot);
    pthread_cond_signal(&delivery->writers->work);
    pthread_mutex_unlock(&delivery->writers->lock);
}

void delivery_close(struct delivery *delivery, const struct error *failure)
{
    pthread_mutex_lock(&delivery->writers->lock);
    delivery->closed = true;
    if (failure)
        note_failure(delivery, failure);
    update_stage(delivery);
    pthread_mutex_unlock(&delivery->writers->lock);
}
