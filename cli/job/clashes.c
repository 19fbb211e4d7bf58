#include "cli/job/clashes.h"

#include "cli/base/overwrite.h"

#include <glib.h>

static char *resolve(const char *path)
{
    return path && strcmp(path, "-") != 0 ? path_resolve(path) : g_strdup("-");
}

// Whether the paths are the same, or one needs the other to be a folder.
static bool paths_meet(const char *a, const char *b)
{
    size_t shared = MIN(strlen(a), strlen(b));
    return strncmp(a, b, shared) == 0 && (!a[shared] || a[shared] == '/') &&
           (!b[shared] || b[shared] == '/');
}

static char *file_of(const struct destination *destination, int64_t number)
{
    g_autofree char *path = output_path(destination->output, number);
    return resolve(path);
}

// `path` is resolved.
static bool writes(const struct job *job, const struct destination *destination, const char *path)
{
    int64_t number;
    if (!pattern_matches(output_files(destination->output), basename(path), &number) ||
        !frame_list_has(job->frames, number))
        number = frame_list_at(job->frames, 0);
    g_autofree char *file = file_of(destination, number);
    g_autofree char *joined = destination->traits.segmented ? resolve(destination->name) : NULL;
    return paths_meet(file, path) || (joined && paths_meet(joined, path));
}

// Two patterns in one folder, such as %d.png and %04d.png, may first meet at any frame.
static bool destinations_meet(const struct job *job, const struct destination *a,
                              const struct destination *b)
{
    g_autofree char *first = file_of(a, frame_list_at(job->frames, 0));
    if (writes(job, b, first))
        return true;
    const struct pattern *ours = output_files(a->output), *theirs = output_files(b->output);
    if (!ours->digits || !theirs->digits)
        return false;
    g_autofree char *our_folder = pattern_folder(ours), *their_folder = pattern_folder(theirs);
    g_autofree char *here = path_resolve(our_folder), *there = path_resolve(their_folder);
    int64_t count = strcmp(here, there) == 0 ? frame_list_count(job->frames) : 0;
    for (int64_t i = 0; i < count; i++) {
        g_autofree char *path = pattern_path(ours, frame_list_at(job->frames, i));
        int64_t number;
        if (pattern_matches(theirs, basename(path), &number) && frame_list_has(job->frames, number))
            return true;
    }
    return false;
}

static bool refuse(const char *name, struct error *error)
{
    return error_set(error, STATUS_BAD_INPUT,
                     "%s would be written twice; give each output its own name", name);
}

bool clashes_check(const struct job *job, struct error *error)
{
    const char *stats = job->options->stats_path;
    g_autofree char *stats_file = stats ? resolve(stats) : NULL;
    for (int i = 0; i < job->destination_count; i++) {
        const struct destination *destination = &job->destinations[i];
        if (stats && writes(job, destination, stats_file))
            return refuse(stats, error);
        for (int j = 0; j < i; j++)
            if (destinations_meet(job, destination, &job->destinations[j]))
                return refuse(destination->name, error);
    }
    return true;
}
