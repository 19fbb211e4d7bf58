#include "cli/preview/lookout.h"

#include "cli/base/file_stamp.h"

#include <glib.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <sys/stat.h>

enum {
    ROUND_MICROSECONDS = 50000,
    SETTLE_MICROSECONDS = 15000,
    GONE_MICROSECONDS = 250000, // for which a save may leave a file missing or empty
    MOST_SETTLINGS = 100,
    MOST_IN_A_ROUND = 32, // of thousands of stills, each has its turn
};

struct watched {
    char *path;
    uint64_t stamp;
};

struct lookout {
    void (*alarm)(void *user);
    void *user;
    pthread_t thread;
    atomic_bool stopping;

    pthread_mutex_t lock; // over the rest
    GArray *files;
    GHashTable *paths; // the same ones, which it owns
    guint turn;
};

static void add(struct lookout *lookout, const char *path)
{
    if (g_hash_table_contains(lookout->paths, path))
        return;
    struct watched file = {g_strdup(path), file_stamp(path)};
    g_hash_table_add(lookout->paths, file.path);
    g_array_append_val(lookout->files, file);
    // It may be a pattern, which stands for some of a folder's files.
    g_autofree char *folder = g_path_get_dirname(path);
    if (!file.stamp && strpbrk(path, "%#"))
        add(lookout, folder);
}

void lookout_add(struct lookout *lookout, const char *path)
{
    pthread_mutex_lock(&lookout->lock);
    add(lookout, path);
    pthread_mutex_unlock(&lookout->lock);
}

void lookout_widen(struct lookout *lookout)
{
    pthread_mutex_lock(&lookout->lock);
    for (guint i = 1, count = lookout->files->len; i < count; i++) {
        g_autofree char *folder =
            g_path_get_dirname(g_array_index(lookout->files, struct watched, i).path);
        add(lookout, folder);
    }
    pthread_mutex_unlock(&lookout->lock);
}

void lookout_clear(struct lookout *lookout)
{
    pthread_mutex_lock(&lookout->lock);
    g_array_set_size(lookout->files, 0);
    g_hash_table_remove_all(lookout->paths);
    pthread_mutex_unlock(&lookout->lock);
}

// Free it with g_free. NULL if none of this round's has changed.
static char *find_changed(struct lookout *lookout)
{
    char *changed = NULL;
    pthread_mutex_lock(&lookout->lock);
    guint count = lookout->files->len;
    for (guint i = 0; !changed && i < MIN(count, MOST_IN_A_ROUND); i++) {
        guint index = i ? 1 + lookout->turn++ % (count - 1) : 0;
        const struct watched *file = &g_array_index(lookout->files, struct watched, index);
        if (file_stamp(file->path) != file->stamp)
            changed = g_strdup(file->path);
    }
    pthread_mutex_unlock(&lookout->lock);
    return changed;
}

static void wait_for_quiet(const char *path)
{
    for (int i = 0; i < MOST_SETTLINGS; i++) {
        uint64_t before = file_stamp(path);
        g_usleep(SETTLE_MICROSECONDS);
        struct stat status;
        bool is_gone = stat(path, &status) != 0 || (S_ISREG(status.st_mode) && !status.st_size);
        if (file_stamp(path) == before && (!is_gone || i * SETTLE_MICROSECONDS > GONE_MICROSECONDS))
            return;
    }
}

static void *keep_watch(void *user)
{
    struct lookout *lookout = user;
    while (!lookout->stopping) {
        g_usleep(ROUND_MICROSECONDS);
        g_autofree char *changed = find_changed(lookout);
        if (!changed)
            continue;
        wait_for_quiet(changed);
        lookout_clear(lookout);
        lookout->alarm(lookout->user);
    }
    return NULL;
}

struct lookout *lookout_create(void (*alarm)(void *user), void *user)
{
    struct lookout *lookout = g_new(struct lookout, 1);
    *lookout =
        (struct lookout){alarm, user, .lock = PTHREAD_MUTEX_INITIALIZER,
                         .files = g_array_new(false, false, sizeof(struct watched)),
                         .paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    if (pthread_create(&lookout->thread, NULL, keep_watch, lookout) == 0)
        return lookout;
    lookout->stopping = true;
    lookout_destroy(lookout);
    return NULL;
}

void lookout_destroy(struct lookout *lookout)
{
    if (!lookout)
        return;
    if (!atomic_exchange(&lookout->stopping, true))
        pthread_join(lookout->thread, NULL);
    g_array_unref(lookout->files);
    g_hash_table_unref(lookout->paths);
    g_free(lookout);
}
