#include "cli/base/overwrite.h"

#include <glib.h>

char *path_resolve(const char *path)
{
    char *real = realpath(path, NULL);
    if (real)
        return real;
    g_autofree char *folder = g_path_get_dirname(path);
    if (strcmp(folder, path) == 0)
        return g_strdup(path);
    g_autofree char *start = path_resolve(folder);
    g_autofree char *name = g_path_get_basename(path);
    if (g_str_has_suffix(path, "/") || !g_path_is_absolute(start))
        return g_steal_pointer(&start);

    // Past a missing folder, ".." can lead back to something that exists.
    g_autofree char *joined = g_canonicalize_filename(name, start);
    real = realpath(joined, NULL);
    return real ? real : g_steal_pointer(&joined);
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
