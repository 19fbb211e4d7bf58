// Finds and reads a preset's text.
#include "cli/base/suggest.h"
#include "cli/preset/builtin.h"
#include "cli/preset/preset.h"

#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <string.h>

static bool read_stream(FILE *stream, struct preset_source *source, struct error *error)
{
    source->text = g_malloc(PRESET_MAX_BYTES + 2);
    source->size = fread(source->text, 1, PRESET_MAX_BYTES + 1, stream);
    source->text[source->size] = '\0';
    if (ferror(stream))
        return error_set(error, STATUS_BAD_INPUT, "%s: %s", source->name, g_strerror(errno));
    return source->size <= PRESET_MAX_BYTES ||
           error_set(error, STATUS_BAD_INPUT, "%s: a preset may be at most %d MiB", source->name,
                     PRESET_MAX_BYTES >> 20);
}

static bool read_file(const char *path, struct preset_source *source, struct error *error)
{
    FILE *file = fopen(path, "rbe");
    if (!file && errno == ENOENT && !strpbrk(path, "./")) {
        g_auto(GStrv) names = builtin_preset_names();
        error_set(error, STATUS_BAD_INPUT, "%s: no such file or built-in preset", path);
        return suggest_in_error(error, path, (const char *const *)names);
    }
    if (!file)
        return error_set(error, STATUS_BAD_INPUT, "%s: %s", path, g_strerror(errno));
    source->path = g_strdup(path);
    // A pipe, as from <(...), lies in no folder that its author could mean.
    if (strchr(path, '/') && g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
        strcmp(path, "/dev/stdin") != 0)
        source->folder = g_path_get_dirname(path);
    bool read = read_stream(file, source, error);
    fclose(file);
    return read;
}

struct preset_source *preset_source_read(const char *argument, struct error *error)
{
    struct preset_source *source = g_new0(struct preset_source, 1);
    bool piped = strcmp(argument, "-") == 0;
    source->name = g_strdup(piped ? "<stdin>" : argument);
    const char *builtin = builtin_preset_text(argument);
    if (builtin && !g_file_test(argument, G_FILE_TEST_IS_REGULAR)) {
        source->text = g_strdup(builtin);
        source->size = strlen(builtin);
        source->first_edition = builtin_first_edition(argument);
    } else if (piped ? !read_stream(stdin, source, error) : !read_file(argument, source, error)) {
        preset_source_destroy(source);
        return NULL;
    }
    return source;
}

void preset_source_destroy(struct preset_source *source)
{
    if (!source)
        return;
    g_free(source->name);
    g_free(source->path);
    g_free(source->folder);
    g_free(source->text);
    g_free(source);
}

bool preset_is_named_by(const char *argument)
{
    static const char *const endings[] = {".yaml", ".yml", ".json", NULL};
    g_autofree char *lower = g_ascii_strdown(argument, -1);
    const char *dot = strrchr(lower, '.');
    return strcmp(argument, "-") == 0 || builtin_preset_text(argument) ||
           (dot && g_strv_contains(endings, dot));
}
