#include "cli/stage/input_digests.h"

#include "cli/base/parallel.h"

#include <glib.h>

struct digesting {
    struct picture_cache *cache;
    const struct preset *preset;
    struct sums_input *inputs;
};

// Pictures in flight are held decoded, so only a few at once.
enum { MOST_THREADS = 2 };

static bool digest_one(void *context, size_t index, struct error *error)
{
    const struct digesting *work = context;
    const struct picture *picture = work->preset->pictures[index];
    work->inputs[index].name = picture->kind == PICTURE_TEXT ? "text" : basename(picture->path);
    return picture_digest(work->cache, picture, work->inputs[index].digest, error);
}

struct sums_input *input_digests_compute(struct picture_cache *cache, const struct preset *preset,
                                         int threads, struct error *error)
{
    g_autofree struct sums_input *inputs = g_new0(struct sums_input, preset->picture_count + 1);
    if (!parallel_try(MIN(threads, MOST_THREADS), preset->picture_count, digest_one,
                      &(struct digesting){cache, preset, inputs}, error))
        return NULL;
    if (listener_digest(preset->listener)) {
        struct sums_input *track = &inputs[preset->picture_count];
        track->name = basename(preset->audio.path);
        g_strlcpy(track->digest, listener_digest(preset->listener), sizeof track->digest);
    }
    return g_steal_pointer(&inputs);
}

int input_digests_count(const struct preset *preset)
{
    return preset->picture_count + !!listener_digest(preset->listener);
}
