#include "cli/preset/fence.h"

#include <glib.h>

// The real path of as much of it as exists. NULL if the rest could still lead upward.
static char *resolve(const char *path)
{
    g_autofree char *part = g_strdup(*path ? path : ".");
    for (;;) {
        char *real = realpath(part, NULL);
        g_autofree char *name = g_path_get_basename(part);
        if (real || strcmp(name, "..") == 0)
            return real;
        char *above = g_path_get_dirname(part);
        bool is_top = strcmp(above, part) == 0;
        g_free(part);
        part = above;
        if (is_top)
            return NULL;
    }
}

bool fence_admits(const char *const *folders, const char *path)
{
    g_autofree char *real = resolve(path);
    g_autofree char *place = real ? g_build_filename(real, "/", NULL) : NULL;
    for (; place && *folders; folders++) {
        g_autofree char *root = realpath(*folders, NULL);
        g_autofree char *inside = root ? g_build_filename(root, "/", NULL) : NULL;
        if (inside && g_str_has_prefix(place, inside))
            return true;
    }
    return false;
}
