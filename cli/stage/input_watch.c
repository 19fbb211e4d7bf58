#include "cli/stage/input_watch.h"

#include "cli/media/picture.h"

#include <glib.h>
#include <pthread.h>
#include <sys/stat.h>

struct sighting {
    struct stat status;                 // zeroed if the file wasn't there
    char fingerprint[FINGERPRINT_SIZE]; // or empty; under the watch's lock
};

struct input_watch {
    pthread_mutex_t lock;
    GHashTable *sightings; // by path
};

struct input_watch *input_watch_create(void)
{
    struct input_watch *watch = g_new(struct input_watch, 1);
    watch->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    watch->sightings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return watch;
}

void input_watch_destroy(struct input_watch *watch)
{
    g_hash_table_unref(watch->sightings);
    g_free(watch);
}

static struct sighting *first_sighting(struct input_watch *watch, const char *path)
{
    pthread_mutex_lock(&watch->lock);
    struct sighting *sighting = g_hash_table_lookup(watch->sightings, path);
    if (!sighting) {
        sighting = g_new0(struct sighting, 1);
        stat(path, &sighting->status);
        g_hash_table_insert(watch->sightings, g_strdup(path), sighting);
    }
    pthread_mutex_unlock(&watch->lock);
    return sighting;
}

void input_watch_add(struct input_watch *watch, const struct preset *preset)
{
    for (int i = 0; i < preset->input_count; i++)
        first_sighting(watch, preset->inputs[i]);
}

bool input_watch_fingerprint(struct input_watch *watch, const char *path,
                             char fingerprint[FINGERPRINT_SIZE])
{
    struct sighting *sighting = first_sighting(watch, path);
    pthread_mutex_lock(&watch->lock);
    g_strlcpy(fingerprint, sighting->fingerprint, FINGERPRINT_SIZE);
    pthread_mutex_unlock(&watch->lock);
    if (*fingerprint)
        return true;
    if (!fingerprint_file(path, fingerprint))
        return false;
    pthread_mutex_lock(&watch->lock);
    g_strlcpy(sighting->fingerprint, fingerprint, FINGERPRINT_SIZE);
    pthread_mutex_unlock(&watch->lock);
    return true;
}

// Unlike the time of modification, that of the last change can't be set back.
bool input_watch_has_changed(struct input_watch *watch, const char *path)
{
    struct stat then = first_sighting(watch, path)->status, now = {0};
    stat(path, &now);
    return now.st_ino != then.st_ino || now.st_size != then.st_size ||
           now.st_ctim.tv_sec != then.st_ctim.tv_sec || now.st_ctim.tv_nsec != then.st_ctim.tv_nsec;
}

const char *input_watch_changed_picture(struct input_watch *watch, const struct preset *preset)
{
    for (int i = 0; i < preset->picture_count; i++) {
        const struct picture *picture = preset->pictures[i];
        bool is_file = picture->kind == PICTURE_FILE || picture->kind == PICTURE_MODEL ||
                       (picture->kind == PICTURE_VIDEO && !picture->file_count);
        const char *path = is_file                         ? picture->path
                           : picture->kind == PICTURE_TEXT ? picture->text.font_file
                                                           : NULL;
        if (path && input_watch_has_changed(watch, path))
            return path;
        for (int j = 0; j < picture->file_count; j++)
            if (input_watch_has_changed(watch, picture->files[j]))
                return picture->files[j];
        for (int j = 0; j < picture->text.span_count; j++) {
            path = picture->text.spans[j].font_file;
            if (path && input_watch_has_changed(watch, path))
                return path;
        }
    }
    return NULL;
}
