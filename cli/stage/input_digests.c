#include "cli/stage/input_digests.h"

#include "cli/base/fingerprint.h"
#include "gles/base/parallel.h"

#include <errno.h>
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

// Motes's own readers give the same points from the same bytes, anywhere.
static bool digest_cloud(const struct cloud *cloud, struct sums_input *input, struct error *error)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    for (int i = 0; i < cloud->file_count; i++) {
        char fingerprint[FINGERPRINT_SIZE];
        g_strlcpy(fingerprint, cloud->files[i], sizeof fingerprint);
        if (!cloud->is_artwork && !fingerprint_file(cloud->files[i], fingerprint))
            return error_set(error, STATUS_BAD_INPUT, "%s: %s: %s", cloud->place, cloud->files[i],
                             g_strerror(errno));
        g_checksum_update(sum, (const guchar *)fingerprint, (gssize)strlen(fingerprint) + 1);
    }
    input->name = basename(cloud->files[0]);
    g_strlcpy(input->digest, g_checksum_get_string(sum), sizeof input->digest);
    return true;
}

struct sums_input *input_digests_compute(struct picture_cache *cache, const struct preset *preset,
                                         int threads, struct error *error)
{
    g_autofree struct sums_input *inputs =
        g_new0(struct sums_input, input_digests_count(preset) + 1);
    if (!parallel_try(MIN(threads, MOST_THREADS), preset->picture_count, digest_one,
                      &(struct digesting){cache, preset, inputs}, error))
        return NULL;
    struct sums_input *next = &inputs[preset->picture_count];
    for (int i = 0; i < preset->scene.layer_count; i++) {
        const struct cloud *cloud = &preset->scene.layers[i].cloud;
        if (cloud->file_count && !digest_cloud(cloud, next++, error))
            return NULL;
    }
    if (listener_digest(preset->listener)) {
        struct sums_input *track = next;
        track->name = basename(preset->audio.path);
        g_strlcpy(track->digest, listener_digest(preset->listener), sizeof track->digest);
    }
    return g_steal_pointer(&inputs);
}

int input_digests_count(const struct preset *preset)
{
    int count = preset->picture_count + !!listener_digest(preset->listener);
    for (int i = 0; i < preset->scene.layer_count; i++)
        count += preset->scene.layers[i].type == LAYER_CLOUD;
    return count;
}
