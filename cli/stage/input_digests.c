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

static const char *name_of(const struct picture *picture)
{
    if (picture->kind == PICTURE_TEXT)
        return "text";
    const char *slash = strrchr(picture->path, '/');
    return slash ? slash + 1 : picture->path;
}

static bool digest_one(void *context, size_t index, struct error *error)
{
    const struct digesting *work = context;
    const struct picture *picture = work->preset->pictures[index];
    work->inputs[index].name = name_of(picture);
    return picture_digest(work->cache, picture, work->inputs[index].digest, error);
}

struct sums_input *input_digests_compute(struct picture_cache *cache, const struct preset *preset,
                                         int threads, struct error *error)
{
    g_autofree struct sums_input *inputs = g_new0(struct sums_input, preset->picture_count + 1);
    if (!parallel_try(MIN(threads, MOST_THREADS), preset->picture_count, digest_one,
                      &(struct digesting){cache, preset, inputs}, error))
        return NULL;
    return g_steal_pointer(&inputs);
}
