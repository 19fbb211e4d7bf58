#include "gles/base/parallel.h"

#include <pthread.h>
#include <stdatomic.h>

enum { MAX_HELPERS = 63 };

struct loop {
    size_t count, grain;
    void (*work)(void *context, size_t begin, size_t end);
    void *context;
    atomic_size_t next;
};

static void *take_ranges(void *argument)
{
    struct loop *loop = argument;
    for (;;) {
        size_t begin = atomic_fetch_add(&loop->next, loop->grain);
        if (begin >= loop->count)
            return NULL;
        size_t left = loop->count - begin;
        loop->work(loop->context, begin, begin + (left < loop->grain ? left : loop->grain));
    }
}

void parallel_for(int threads, size_t count, size_t grain,
                  void (*work)(void *context, size_t begin, size_t end), void *context)
{
    struct loop loop = {.count = count, .grain = grain, .work = work, .context = context};
    pthread_t helpers[MAX_HELPERS];
    int started = 0;
    // A thread that can't be started only leaves more for the others.
    while (started + 1 < threads && started < MAX_HELPERS && (started + 1) * grain < count &&
           pthread_create(&helpers[started], NULL, take_ranges, &loop) == 0)
        started++;
    take_ranges(&loop);
    for (int i = 0; i < started; i++)
        pthread_join(helpers[i], NULL);
}

struct trial {
    bool (*work)(void *context, size_t index, struct error *error);
    void *context;
    struct error *error;
    atomic_size_t failed; // the earliest so far
    pthread_mutex_t lock;
};

static void try_one(void *context, size_t index, size_t end)
{
    struct trial *trial = context;
    struct error error;
    if (trial->failed < end || trial->work(trial->context, index, &error))
        return;
    pthread_mutex_lock(&trial->lock);
    if (index < trial->failed) {
        trial->failed = index;
        *trial->error = error;
    }
    pthread_mutex_unlock(&trial->lock);
}

bool parallel_try(int threads, size_t count,
                  bool (*work)(void *context, size_t index, struct error *error), void *context,
                  struct error *error)
{
    struct trial trial = {work, context, error, count, PTHREAD_MUTEX_INITIALIZER};
    parallel_for(threads, count, 1, try_one, &trial);
    return trial.failed == count;
}
