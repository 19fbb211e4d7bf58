#include "cli/base/overwrite.h"

#include <glib.h>

enum { MOST_LINKS = 40 }; // as in the kernel

static char *resolve(const char *path, int *links_left)
{
    char *real = realpath(path, NULL);
    if (real)
        return real;
    g_autofree char *folder = g_path_get_dirname(path);
    if (strcmp(folder, path) == 0)
        return g_strdup(path);
    g_autofree char *start = resolve(folder, links_left);
    g_autofree char *name = g_path_get_basename(path);
    if (g_str_has_suffix(path, "/") || !g_path_is_absolute(start))
        return g_steal_pointer(&start);

    // Past a missing folder, ".." can lead back to something that exists.
    g_autofree char *joined = g_canonicalize_filename(name, start);
    real = realpath(joined, NULL);
    if (real)
        return real;

    // A link may lead to something that doesn't exist yet.
    g_autofree char *target = g_file_read_link(joined, NULL);
    if (!target || (*links_left)-- <= 0)
        return g_steal_pointer(&joined);
    g_autofree char *onward =
        g_build_filename(g_path_is_absolute(target) ? "/" : start, target, NULL);
    return resolve(onward, links_left);
}

char *path_resolve(const char *path)
{
    return resolve(path, &(int){MOST_LINKS});
}

bool overwrite_refuse(const char *output, const char *input, struct error *error)
{
    return error_set(error, STATUS_BAD_INPUT,
                     "%s would overwrite the input %s; give the output another name", output,
                     input);
}

bool overwrite_check(const char *path, const char *const *inputs, int count, struct error *error)
{
    if (strcmp(path, "-") == 0)
        return true;
    g_autofree char *target = path_resolve(path);
    for (int i = 0; i < count; i++) {
        g_autofree char *input = path_resolve(inputs[i]);
        if (strcmp(target, input) == 0)
            return overwrite_refuse(path, inputs[i], error);
    }
    return true;
}
