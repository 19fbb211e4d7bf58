#include "cli/media/point_memo.h"

#include "cli/base/file_stamp.h"
#include "cli/base/warning.h"

// Each array is a result of its own. The set's own bytes say which it has.
#define EACH_ARRAY(DO) DO(positions) DO(colors) DO(linear) DO(normals) DO(sizes) DO(velocities)

static void keep_array(struct memo *memo, const char *key, const char *name, const void *array,
                       size_t size)
{
    g_autofree char *whole_key = g_strconcat(name, " of ", key, NULL);
    memo_keep(memo, whole_key, array, size);
}

static void *recall_array(struct memo *memo, const char *key, const char *name, bool *is_whole)
{
    g_autofree char *whole_key = g_strconcat(name, " of ", key, NULL);
    void *array = memo_recall(memo, whole_key, NULL);
    *is_whole &= array != NULL;
    return array;
}

static size_t bytes_of(const struct point_set *set)
{
    size_t each = 0;
#define ADD(name) each += set->name ? sizeof *set->name : 0;
    EACH_ARRAY(ADD)
    return each * set->count;
}

static void keep(struct memo *memo, const char *key, const struct point_set *set)
{
#define KEEP(name)                                                                                 \
    keep_array(memo, key, #name, set->name, set->name ? set->count * sizeof *set->name : 0);
    EACH_ARRAY(KEEP)
    memo_keep(memo, key, set, sizeof *set);
}

static bool recall(struct memo *memo, const char *key, struct point_set *set)
{
    struct point_set *kept = memo_recall(memo, key, NULL);
    if (!kept)
        return false;
    *set = *kept;
    free(kept);
    bool is_whole = true;
#define RECALL(name) set->name = set->name ? recall_array(memo, key, #name, &is_whole) : NULL;
    EACH_ARRAY(RECALL)
    if (!is_whole)
        point_set_clear(set);
    return is_whole;
}

bool point_memo_read(struct memo *memo, const char *path, int threads, struct point_set *set,
                     struct error *error)
{
    enum { MOST_BYTES = 128 << 20 }; // more would drive everything else from the memo
    if (!memo)
        return point_file_read(path, threads, set, error);
    g_autofree char *key =
        g_strdup_printf("points %llx %s", (unsigned long long)file_stamp(path), path);
    if (recall(memo, key, set))
        return true;
    unsigned warnings = warning_count();
    if (!point_file_read(path, threads, set, error))
        return false;
    // A file that draws a warning is read again, so that the warning is given again.
    if (warning_count() == warnings && bytes_of(set) <= MOST_BYTES)
        keep(memo, key, set);
    return true;
}
