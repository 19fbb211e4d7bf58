#include "cli/output/segment_series.h"

#include "cli/base/warning.h"
#include "cli/output/segment.h"

#include <fcntl.h>
#include <glib.h>
#include <sys/stat.h>

struct series {
    int count, present;
    int64_t oldest, newest;
};

static struct series *find_series(GArray *all, int count)
{
    for (unsigned i = 0; i < all->len; i++)
        if (g_array_index(all, struct series, i).count == count)
            return &g_array_index(all, struct series, i);
    struct series added = {.count = count, .oldest = INT64_MAX, .newest = INT64_MIN};
    g_array_append_val(all, added);
    return &g_array_index(all, struct series, all->len - 1);
}

static int newest_first(const void *a, const void *b)
{
    const struct series *first = a, *second = b;
    return (first->newest < second->newest) - (first->newest > second->newest);
}

// All but the series of `ignored` shards, newest first.
static GArray *list_series(const char *output, int ignored)
{
    g_autofree char *folder = g_path_get_dirname(output), *own = g_path_get_basename(output);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    GArray *all = g_array_new(false, false, sizeof(struct series));
    struct shard shard;
    int64_t written;
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        if (!segment_name_matches(own, name, &shard) || shard.count == ignored)
            continue;
        g_autofree char *path = segment_path(output, shard);
        if (!segment_written(path, &written))
            continue;
        struct series *series = find_series(all, shard.count);
        series->present++;
        series->oldest = MIN(series->oldest, written);
        series->newest = MAX(series->newest, written);
    }
    g_array_sort(all, newest_first);
    return all;
}

static bool are_one_video(const char *output, const struct series *a, const struct series *b)
{
    g_autofree char *first = segment_path(output, (struct shard){1, a->count});
    g_autofree char *second = segment_path(output, (struct shard){1, b->count});
    struct segment segments[2] = {0};
    struct error ignored;
    bool same = segment_read(first, &segments[0], &ignored) &&
                segment_read(second, &segments[1], &ignored) &&
                g_str_equal(segments[0].identity, segments[1].identity);
    segment_free(&segments[0]);
    segment_free(&segments[1]);
    return same;
}

bool series_choose(const char *output, int *count, struct error *error)
{
    g_autoptr(GArray) all = list_series(output, 0);
    if (!all->len)
        return error_set(error, STATUS_BAD_INPUT,
                         "%s has no segments beside it; `motes render ... -o %s --shard K/N` "
                         "writes them",
                         output, output);
    const struct series *last = &g_array_index(all, struct series, 0);
    for (unsigned i = 1; last->present == last->count && i < all->len; i++) {
        const struct series *rival = last + i;
        if (rival->present < rival->count || are_one_video(output, last, rival))
            continue;
        if (rival->newest >= last->oldest)
            return error_set(error, STATUS_BAD_INPUT,
                             "%s.segment-*-of-%d and %s.segment-*-of-%d are different videos, and "
                             "neither is wholly newer; remove one set, or run every shard of the "
                             "right one again with --resume",
                             output, last->count, output, rival->count);
        warn("joining %s.segment-*-of-%d; %s.segment-*-of-%d are an older, different video, and "
             "stay until you remove them",
             output, last->count, output, rival->count);
    }
    *count = last->count;
    return true;
}

bool series_renew(const char *output, const char *path, int count)
{
    g_autoptr(GArray) others = list_series(output, count);
    int64_t written;
    return !others->len ||
           (segment_written(path, &written) &&
            written > g_array_index(others, struct series, 0).newest) ||
           utimensat(AT_FDCWD, path, NULL, 0) == 0;
}
