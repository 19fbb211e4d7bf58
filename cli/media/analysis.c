#include "cli/media/analysis.h"

#include <glib.h>
#include <pthread.h>
#include <sys/stat.h>

enum { MOST_KEPT = 16, MOST_KEPT_SLICES = 3600 * SLICE_RATE };

// The most recently used comes first.
static struct kept {
    struct stat file;
    struct analysis *analysis;
} kept[MOST_KEPT];

static void clear(void *block)
{
    struct analysis *analysis = block;
    spectrogram_free(&analysis->spectrogram);
    onsets_free(&analysis->onsets);
    g_free(analysis->beats.times);
}

void analysis_release(const struct analysis *analysis)
{
    if (analysis)
        g_atomic_rc_box_release_full((void *)analysis, clear);
}

static struct analysis *analyse(const char *path, struct error *error)
{
    struct analysis *analysis = g_atomic_rc_box_new0(struct analysis);
    struct spectrogram *heard = &analysis->spectrogram;
    if (!spectrogram_read(heard, path, error)) {
        analysis_release(analysis);
        return NULL;
    }
    onsets_find(&analysis->onsets, heard);
    analysis->beats = beats_find(&analysis->onsets, heard->column_count);

    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    g_checksum_update(sum, (const guchar *)heard->columns,
                      (gssize)sizeof *heard->columns * heard->column_count * heard->band_count);
    g_checksum_update(sum, (const guchar *)heard->slices,
                      (gssize)sizeof *heard->slices * heard->slice_count);
    g_strlcpy(analysis->digest, g_checksum_get_string(sum), sizeof analysis->digest);
    return analysis;
}

static bool is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino && a->st_size == b->st_size &&
           a->st_ctim.tv_sec == b->st_ctim.tv_sec && a->st_ctim.tv_nsec == b->st_ctim.tv_nsec;
}

static void keep_first(int place, struct kept entry)
{
    analysis_release(kept[place].analysis);
    memmove(kept + 1, kept, place * sizeof *kept);
    kept[0] = entry;
    int slices = 0;
    for (struct kept *older = kept + 1; older < kept + MOST_KEPT; older++) {
        slices += older->analysis ? older->analysis->spectrogram.slice_count : 0;
        if (slices > MOST_KEPT_SLICES)
            analysis_release(g_steal_pointer(&older->analysis));
    }
}

const struct analysis *analysis_acquire(const char *path, struct error *error)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    struct stat file = {0};
    bool known = stat(path, &file) == 0; // or else the decoder says what is wrong
    pthread_mutex_lock(&lock);
    int place = 0;
    while (place < MOST_KEPT &&
           !(known && kept[place].analysis && is_same_file(&kept[place].file, &file)))
        place++;
    struct analysis *analysis =
        place < MOST_KEPT ? g_atomic_rc_box_acquire(kept[place].analysis) : analyse(path, error);
    if (analysis)
        keep_first(MIN(place, MOST_KEPT - 1),
                   (struct kept){file, g_atomic_rc_box_acquire(analysis)});
    pthread_mutex_unlock(&lock);
    return analysis;
}
