#include "cli/job/joined.h"

#include "cli/output/segment.h"

#include <errno.h>
#include <glib.h>
#include <unistd.h>

#define ORIGIN_PREFIX "joined:"

bool joined_record(const char *output, const char *identity, struct error *error)
{
    g_autofree char *origin = g_strconcat(ORIGIN_PREFIX, identity, NULL);
    return ledger_record(output, origin, error);
}

static GPtrArray *list_segments(const char *output)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *folder = g_path_get_dirname(output), *own = g_path_get_basename(output);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    struct shard shard;
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        if (segment_name_matches(own, name, &shard))
            g_ptr_array_add(paths, segment_path(output, shard));
    return paths;
}

static bool segments_agree(const char *output, const char *identity)
{
    g_autoptr(GPtrArray) paths = list_segments(output);
    bool agree = true;
    for (unsigned i = 0; i < paths->len && agree; i++) {
        struct segment segment;
        struct error unreadable;
        agree = segment_read(paths->pdata[i], &segment, &unreadable) &&
                g_str_equal(segment.identity, identity);
        segment_free(&segment);
    }
    return agree;
}

bool joined_is_current(struct ledger *ledger, const char *output, const char *identity)
{
    g_auto(GStrv) origins = ledger_origins(ledger, output);
    for (char **origin = origins; *origin; origin++) {
        if (!g_str_has_prefix(*origin, ORIGIN_PREFIX))
            continue;
        const char *recorded = *origin + strlen(ORIGIN_PREFIX);
        if ((!identity || g_str_equal(identity, recorded)) && segments_agree(output, recorded) &&
            ledger_vouches(ledger, output, *origin))
            return true;
    }
    return false;
}

bool joined_supersedes(struct ledger *ledger, const char *output, const char *segment,
                       const char *identity)
{
    int64_t rendered, joined;
    if (!segment_written(segment, &rendered) || !segment_written(output, &joined) ||
        rendered >= joined)
        return false;
    g_auto(GStrv) origins = ledger_origins(ledger, output);
    for (char **origin = origins; *origin; origin++)
        if (g_str_has_prefix(*origin, ORIGIN_PREFIX) &&
            !g_str_equal(*origin + strlen(ORIGIN_PREFIX), identity) &&
            ledger_vouches(ledger, output, *origin))
            return true;
    return false;
}

bool joined_clean(const char *output, struct error *error)
{
    g_autoptr(GPtrArray) paths = list_segments(output);
    for (unsigned i = 0; i < paths->len; i++)
        if (unlink(paths->pdata[i]) != 0)
            return error_set(error, STATUS_OUTPUT, "%s is joined, but %s can't be removed: %s",
                             output, (const char *)paths->pdata[i], g_strerror(errno));
    return true;
}
