#include "cli/preset/builtin.h"

#include "cli/media/picture.h"
#include "gles/base/embedded.h"

#include <glib.h>
#include <string.h>

extern const struct embedded_file preset_files[], first_edition_files[], artwork_files[];

static char **names_of(const struct embedded_file *files, const char *prefix)
{
    GPtrArray *names = g_ptr_array_new();
    for (; files->name; files++) {
        int stem = (int)strcspn(files->name, ".");
        g_ptr_array_add(names, g_strdup_printf("%s%.*s", prefix, stem, files->name));
    }
    g_ptr_array_add(names, NULL);
    return (char **)g_ptr_array_free(names, false);
}

char **builtin_preset_names(void)
{
    return names_of(preset_files, "");
}

char **builtin_artwork_names(void)
{
    return names_of(artwork_files, ARTWORK_PREFIX);
}

const char *builtin_preset_text(const char *name)
{
    g_autofree char *file = g_strconcat(name, ".yaml", NULL);
    return embedded_find(preset_files, file);
}

const char *builtin_first_edition(const char *name)
{
    g_autofree char *file = g_strconcat("saved-", name, ".yaml", NULL);
    return embedded_find(first_edition_files, file);
}
