#include "cli/stage/stage.h"

#include "cli/base/threads.h"

#include <glib.h>

struct stage *stage_create(const struct device_options *options, int64_t asked_threads)
{
    int threads = threads_count(asked_threads);
    struct stage *stage = g_new(struct stage, 1);
    *stage = (struct stage){options, threads, picture_cache_create(threads),
                            .watch = input_watch_create()};
    return stage;
}

void stage_destroy(struct stage *stage)
{
    stage_close(stage);
    picture_cache_destroy(stage->cache);
    input_watch_destroy(stage->watch);
    g_free(stage);
}

bool stage_open(struct stage *stage, bool (*check)(void *user, struct error *error), void *user,
                struct error *error)
{
    if (stage->chosen.device)
        return !check || check(user, error);
    return device_choose(check, user, stage->options, &stage->chosen, error);
}

void stage_refresh(struct stage *stage)
{
    picture_cache_refresh(stage->cache);
    input_watch_destroy(stage->watch);
    stage->watch = input_watch_create();
    if (stage->chosen.device)
        device_tidy(stage->chosen.device);
}

void stage_close(struct stage *stage)
{
    g_clear_pointer(&stage->chosen.device, device_close);
}
