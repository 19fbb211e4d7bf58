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

static void digest_some(void *context, size_t begin, size_t end)
{
    const struct digesting *work = context;
    struct error later;
    for (size_t i = begin; i < end; i++)
        if (!picture_digest(work->cache, work->preset->pictures[i], work->inputs[i].digest, &later))
            work->inputs[i].digest[0] = '\0';
}

static const char *name_of(const struct picture *picture)
{
    if (picture->kind == PICTURE_TEXT)
        return "text";
    const char *slash = strrchr(picture->path, '/');
    return slash ? slash + 1 : picture->path;
}

struct sums_input *input_digests_compute(struct picture_cache *cache, const struct preset *preset,
                                         int threads, struct error *error)
{
    g_autofree struct sums_input *inputs = g_new0(struct sums_input, preset->picture_count + 1);
    parallel_for(MIN(threads, MOST_THREADS), preset->picture_count, 1, digest_some,
                 &(struct digesting){cache, preset, inputs});
    for (int i = 0; i < preset->picture_count; i++) {
        inputs[i].name = name_of(preset->pictures[i]);
        // Trying again in order reports the first failure, whatever the threads did.
        if (!*inputs[i].digest &&
            !picture_digest(cache, preset->pictures[i], inputs[i].digest, error))
            return NULL;
    }
    return g_steal_pointer(&inputs);
}
