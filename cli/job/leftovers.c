#include "cli/job/leftovers.h"

#include <glib.h>
#include <inttypes.h>

enum { MOST_RUNS_NAMED = 4 };

static int compare_numbers(const void *first, const void *second)
{
    const int64_t *a = first, *b = second;
    return (*a > *b) - (*a < *b);
}

static unsigned first_not_before(const GPtrArray *names, const char *text)
{
    unsigned low = 0, high = names->len;
    while (low < high) {
        unsigned middle = (low + high) / 2;
        if (strcmp(names->pdata[middle], text) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// A frame of the clip that has no record may come from a run that was given only that frame. One
// recorded under another number belongs to another pattern, as a110000.png does beside a1####.png.
static bool is_leftover(struct ledger *ledger, const struct job *job,
                        const struct destination *destination, int64_t number)
{
    g_autofree char *path = output_path(destination->output, number);
    g_autofree char *ours = job_origin(job, destination, number);
    g_auto(GStrv) origins = ledger_origins(ledger, path);
    if (!*origins)
        return number >= job->clip.frame_count;
    return !g_strv_contains((const char **)origins, ours) &&
           g_str_has_suffix(*origins, strchr(ours, '@'));
}

static GArray *find_numbers(struct ledger *ledger, const struct job *job,
                            const struct destination *destination)
{
    const struct pattern *files = output_files(destination->output);
    g_autofree char *folder = pattern_folder(files);
    const char *start = basename(files->prefix);
    const GPtrArray *names = ledger_listing(ledger, folder);
    GArray *numbers = g_array_new(false, false, sizeof(int64_t));
    for (unsigned i = first_not_before(names, start);
         i < names->len && g_str_has_prefix(names->pdata[i], start); i++) {
        int64_t number;
        if (pattern_matches(files, names->pdata[i], &number) &&
            !frame_list_has(job->frames, number) && is_leftover(ledger, job, destination, number))
            g_array_append_val(numbers, number);
    }
    g_array_sort(numbers, compare_numbers);
    return numbers;
}

static void name_runs(GString *text, const struct output *output, const GArray *list)
{
    const int64_t *numbers = (const int64_t *)list->data;
    unsigned first = 0;
    for (int runs = 0; first < list->len && runs < MOST_RUNS_NAMED; runs++) {
        unsigned last = first;
        while (last + 1 < list->len && numbers[last + 1] == numbers[last] + 1)
            last++;
        g_autofree char *from = output_path(output, numbers[first]);
        g_autofree char *to = output_path(output, numbers[last]);
        g_string_append_printf(text, "%s%s", runs ? ", " : "", from);
        if (last > first)
            g_string_append_printf(text, " to %s", to);
        first = last + 1;
    }
    if (first < list->len)
        g_string_append_printf(text, " and %u more", list->len - first);
}

char *leftovers_describe(struct ledger *ledger, const struct job *job)
{
    GString *text = g_string_new(NULL);
    for (int i = 0; i < job->destination_count; i++) {
        const struct destination *destination = &job->destinations[i];
        if (!output_files(destination->output)->digits)
            continue;
        g_autoptr(GArray) numbers = find_numbers(ledger, job, destination);
        if (numbers->len == 0)
            continue;
        g_string_append_printf(text,
                               "%s%s keeps %u frame%s of another clip: ", text->len ? "; " : "",
                               destination->name, numbers->len, numbers->len == 1 ? "" : "s");
        name_runs(text, destination->output, numbers);
    }
    return g_string_free(text, text->len == 0);
}
