#include "cli/compare/comparison.h"

#include "cli/base/progress.h"
#include "cli/compare/heat.h"
#include "cli/output/png.h"

#include <glib.h>
#include <inttypes.h>
#include <malloc.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <unistd.h>

struct task {
    struct source_frame frames[2];
    struct frame_result result;
    const char *animations[2]; // files that differ, of which only the first frame was judged
    struct error error;
    bool failed;
    sem_t done;
};

// A ring of tasks. The calling thread fills them, workers claim them, and the calling thread
// collects them in order.
struct comparison {
    const struct result_options *options;
    struct summary *summary;
    struct task *tasks;
    int capacity;
    int64_t filled, collected;
    struct progress progress;

    sem_t unclaimed; // posted for each task, and at the close for each worker
    _Atomic int64_t claimed;
    atomic_bool closing;
    pthread_mutex_t gallery_lock;
};

static bool save_heat_map(const char *folder, const struct task *task, const uint8_t *errors,
                          struct error *error)
{
    const struct frame_result *result = &task->result;
    g_autofree char *numbered = g_strdup_printf("%04" PRId64 ".png", result->number);
    g_autofree char *path = g_build_filename(folder, result->name ? result->name : numbered, NULL);
    struct image heat = heat_map(&task->frames[0].image, errors);
    struct png_layout layout = {.width = heat.width, .height = heat.height, .depth = 8};
    bool saved = png_save(path, layout, heat.pixels, error);
    g_free(heat.pixels);
    return saved;
}

static void keep_for_report(struct comparison *c, struct task *task, uint8_t **errors)
{
    struct exhibit exhibit = {
        task->result, {task->frames[0].image, task->frames[1].image}, g_steal_pointer(errors)};
    task->frames[0].image.pixels = task->frames[1].image.pixels = NULL;
    pthread_mutex_lock(&c->gallery_lock);
    gallery_offer(&c->summary->gallery, exhibit);
    pthread_mutex_unlock(&c->gallery_lock);
}

static bool perform(struct comparison *c, struct task *task)
{
    task->animations[0] = task->animations[1] = NULL;
    if (result_fails(&task->result)) // a side is missing
        return true;
    bool copies = source_frames_are_copies(task->frames);
    if (!source_frame_decode(&task->frames[0], &task->error) ||
        (!copies && !source_frame_decode(&task->frames[1], &task->error)))
        return false;
    for (int side = 0; side < 2 && !copies; side++)
        task->animations[side] = task->frames[side].animated ? task->frames[side].path : NULL;
    struct source_frame pair[] = {task->frames[0], task->frames[copies ? 0 : 1]};
    g_autofree uint8_t *errors = frames_judge(pair, &c->summary->thresholds, &task->result);
    if (!errors)
        return true;
    const char *folder = c->options->diff;
    if (folder && !save_heat_map(folder, task, errors, &task->error))
        return false;
    if (c->options->report)
        keep_for_report(c, task, &errors);
    return true;
}

static void clear_frames(struct task *task)
{
    source_frame_clear(&task->frames[0]);
    source_frame_clear(&task->frames[1]);
}

static void *work(void *context)
{
    struct comparison *c = context;
    while (TEMP_FAILURE_RETRY(sem_wait(&c->unclaimed)) == 0 && !c->closing) {
        struct task *task = &c->tasks[c->claimed++ % c->capacity];
        task->failed = !perform(c, task);
        clear_frames(task);
        sem_post(&task->done);
    }
    return NULL;
}

// Waits until at most `left` tasks are uncollected.
static bool collect(struct comparison *c, int left, struct error *error)
{
    for (; c->filled - c->collected > left; c->collected++) {
        struct task *task = &c->tasks[c->collected % c->capacity];
        TEMP_FAILURE_RETRY(sem_wait(&task->done));
        if (task->failed) {
            *error = task->error;
            return false;
        }
        for (int side = 0; side < 2; side++)
            if (task->animations[side])
                omissions_add(&c->summary->left_out, "the later frames of %s",
                              task->animations[side]);
        summary_add(c->summary, &task->result);
        progress_update(&c->progress, MIN(task->result.number + 1, c->progress.total));
    }
    return true;
}

static bool stream(struct comparison *c, struct pairing *pairing, struct error *error)
{
    while (collect(c, c->capacity - 1, error)) {
        struct task *task = &c->tasks[c->filled % c->capacity];
        if (!pairing_next(pairing, task->frames, &task->result, error))
            return false;
        if (task->result.number == SOURCE_END)
            return collect(c, 0, error);
        c->filled++;
        sem_post(&c->unclaimed);
    }
    return false;
}

// Memory that went back to the system after each frame would take a sixth of the time to get again.
static void keep_freed_memory(void)
{
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
}

bool comparison_run(struct pairing *pairing, const struct result_options *options, int threads,
                    struct summary *summary, struct error *error)
{
    if (pairing->sources[0]->kind != SOURCE_PRESET && pairing->sources[1]->kind != SOURCE_PRESET)
        keep_freed_memory();

    // Progress is for a person at a terminal. Two videos' lengths aren't known yet.
    int64_t length = MAX(pairing->sources[0]->length, pairing->sources[1]->length);
    bool quiet = length == 0 || !isatty(STDERR_FILENO);
    struct comparison c = {.options = options,
                           .progress = progress_start(length, quiet),
                           .summary = summary,
                           .capacity = threads + 2,
                           .gallery_lock = PTHREAD_MUTEX_INITIALIZER};
    pairing->sources[0]->progress = pairing->sources[1]->progress = &c.progress;
    c.tasks = g_new0(struct task, c.capacity);
    for (int i = 0; i < c.capacity; i++)
        sem_init(&c.tasks[i].done, 0, 0);
    sem_init(&c.unclaimed, 0, 0);
    pthread_t *workers = g_new(pthread_t, threads);
    int started = 0;
    while (started < threads && pthread_create(&workers[started], NULL, work, &c) == 0)
        started++;

    bool done = started > 0 ? stream(&c, pairing, error)
                            : error_set(error, STATUS_BAD_INPUT, "can't start a thread");

    progress_clear(&c.progress);

    c.closing = true;
    for (int i = 0; i < started; i++)
        sem_post(&c.unclaimed);
    for (int i = 0; i < started; i++)
        pthread_join(workers[i], NULL);
    for (int i = 0; i < c.capacity; i++)
        clear_frames(&c.tasks[i]);
    g_free(c.tasks);
    g_free(workers);

    for (int side = 0; side < 2; side++) {
        summary->lengths[side] = pairing_length(pairing, side);
        pairing->sources[side]->progress = NULL;
    }
    return done;
}
