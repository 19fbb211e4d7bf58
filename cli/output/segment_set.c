#include "cli/output/segment_set.h"

#include "cli/output/segment_series.h"

#include <glib.h>

enum { MAX_FAULTS_NAMED = 12 };

struct finding {
    char *fault;     // or NULL
    char *whole;     // what its line says of the joined video, unless it can't be read
    int64_t written; // in nanoseconds
};

char *segment_set_path(const struct segment_set *set, int index)
{
    return segment_path(set->output, (struct shard){index + 1, set->count});
}

static struct finding read_one(struct segment_set *set, int index)
{
    g_autofree char *path = segment_set_path(set, index);
    struct segment *segment = &set->segments[index];
    struct finding finding = {0};
    struct error error;
    if (!segment_written(path, &finding.written))
        finding.fault = g_strdup("is missing");
    else if (!segment_read(path, segment, &error))
        finding.fault = g_strdup(error.message);
    else if (segment->shard != index + 1 || segment->shard_count != set->count)
        finding.fault =
            g_strdup_printf("is foreign: it holds shard %" G_GINT64_FORMAT "/%" G_GINT64_FORMAT,
                            segment->shard, segment->shard_count);
    else
        finding.whole = segment_describe_whole(segment);
    return finding;
}

// The segment that most others agree with, or in a tie the newest of them.
static int find_prevailing(const struct segment_set *set, const struct finding *findings)
{
    g_autoptr(GHashTable) tallies = g_hash_table_new(g_str_hash, g_str_equal);
    int *counts = g_new0(int, set->count);
    for (int i = 0; i < set->count; i++) {
        if (findings[i].fault)
            continue;
        int *tally = g_hash_table_lookup(tallies, findings[i].whole);
        tally = tally ? tally : &counts[i];
        g_hash_table_insert(tallies, findings[i].whole, tally);
        ++*tally;
    }
    int best = 0, most = 0;
    for (int i = 0; i < set->count; i++) {
        if (findings[i].fault)
            continue;
        int count = *(int *)g_hash_table_lookup(tallies, findings[i].whole);
        if (count > most || (count == most && findings[i].written > findings[best].written)) {
            most = count;
            best = i;
        }
    }
    g_free(counts);
    return best;
}

static void find_foreign(const struct segment_set *set, struct finding *findings)
{
    int best = find_prevailing(set, findings);
    int64_t next = 0; // the place where a segment should begin; -1 after a faulty one
    for (int i = 0; i < set->count; i++) {
        const struct segment *segment = &set->segments[i];
        int64_t end = segment->first + segment->count;
        if (!findings[i].fault && !g_str_equal(segment->identity, set->segments[best].identity))
            findings[i].fault =
                g_strdup("is foreign: its preset, inputs or settings differ from the others'");
        if (!findings[i].fault && !g_str_equal(findings[i].whole, findings[best].whole))
            findings[i].fault = g_strdup("is damaged: its last line disagrees with the others'");
        bool fits =
            (next < 0 || segment->first == next) && (i + 1 < set->count || end == segment->total);
        if (!findings[i].fault && !fits)
            findings[i].fault = g_strdup("is foreign: its frames don't follow on from the others'");
        next = findings[i].fault ? -1 : end;
    }
}

static bool report(const struct segment_set *set, const struct finding *findings,
                   struct error *error)
{
    g_autoptr(GString) named = g_string_new(NULL), others = g_string_new(NULL);
    int faults = 0;
    for (int i = 0; i < set->count; i++) {
        if (!findings[i].fault)
            continue;
        g_autofree char *path = segment_set_path(set, i), *name = g_path_get_basename(path);
        if (faults++ < MAX_FAULTS_NAMED)
            g_string_append_printf(named, "\n  %s %s", name, findings[i].fault);
        else
            g_string_append_printf(others, "%s%d", others->len ? "," : "\n  and those of shards ",
                                   i + 1);
    }
    return !faults ||
           error_set(error, STATUS_BAD_INPUT,
                     "can't join %s until these are rendered, each with its --shard K/%d:%s%s",
                     set->output, set->count, named->str, others->str);
}

bool segment_set_find(struct segment_set *set, const char *output, struct error *error)
{
    *set = (struct segment_set){.output = g_strdup(output)};
    if (!series_choose(output, &set->count, error))
        return false;
    set->segments = g_new0(struct segment, set->count);
    struct finding *findings = g_new(struct finding, set->count);
    for (int i = 0; i < set->count; i++)
        findings[i] = read_one(set, i);
    find_foreign(set, findings);
    bool good = report(set, findings, error);
    for (int i = 0; i < set->count; i++) {
        g_free(findings[i].fault);
        g_free(findings[i].whole);
    }
    g_free(findings);
    return good;
}

void segment_set_free(struct segment_set *set)
{
    for (int i = 0; i < set->count; i++)
        segment_free(&set->segments[i]);
    g_free(set->segments);
    g_free(set->output);
}
