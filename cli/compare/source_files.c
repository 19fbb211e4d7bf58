// Frames that are files: a lone picture, a pattern or a folder.
#include "cli/compare/source.h"

#include "cli/base/pattern.h"

#include <dirent.h>
#include <errno.h>
#include <glib.h>

struct file {
    int64_t number;
    char *path;
    const char *name; // the end of the path
};

struct files {
    struct source source;
    struct file *items; // in rising order of number
    size_t count, cursor;
    char *folder;
    const char *stray; // a folder's first file that doesn't fit one numbered sequence with the rest
    bool by_name;
};

static int by_number(const void *left, const void *right)
{
    const struct file *a = left, *b = right;
    return (a->number > b->number) - (a->number < b->number);
}

static int by_name(const void *left, const void *right)
{
    return strcmp(((const struct file *)left)->name, ((const struct file *)right)->name);
}

static bool files_next(struct source *source, int64_t from, int64_t *number, struct error *error)
{
    (void)error;
    struct files *files = (struct files *)source;
    while (files->cursor < files->count && files->items[files->cursor].number < from)
        files->cursor++;
    *number = files->cursor < files->count ? files->items[files->cursor].number : SOURCE_END;
    return true;
}

static bool files_take(struct source *source, int64_t number, int64_t likely_next,
                       struct source_frame *frame, struct error *error)
{
    (void)number, (void)likely_next, (void)error;
    struct files *files = (struct files *)source;
    frame->path = files->items[files->cursor].path;
    return true;
}

static void files_destroy(struct source *source)
{
    struct files *files = (struct files *)source;
    for (size_t i = 0; i < files->count; i++)
        g_free(files->items[i].path);
    g_free(files->items);
    g_free(files->folder);
    g_free(files);
}

// Hidden files are left out: they are temporaries, or the ._ files that macOS leaves in copies.
static bool is_visible_png(const char *name)
{
    const char *extension = strrchr(name, '.');
    return name[0] != '.' && extension && g_ascii_strcasecmp(extension, ".png") == 0;
}

// The pattern's files, or without one every PNG.
static bool list_folder(struct files *files, const struct pattern *pattern, struct error *error)
{
    DIR *folder = opendir(files->folder);
    if (!folder)
        return error_set(error, STATUS_BAD_INPUT, "%s: %s", files->folder, g_strerror(errno));
    GArray *found = g_array_new(false, false, sizeof(struct file));
    for (struct dirent *entry; (entry = readdir(folder));) {
        struct file file = {0};
        if (pattern ? !pattern_matches(pattern, entry->d_name, &file.number)
                    : !is_visible_png(entry->d_name))
            continue;
        file.path = g_build_filename(files->folder, entry->d_name, NULL);
        file.name = strrchr(file.path, '/') + 1;
        g_array_append_val(found, file);
    }
    closedir(folder);
    g_array_sort(found, by_name);
    files->count = found->len;
    files->items = (struct file *)g_array_free(found, false);
    return true;
}

// Reads a name's last run of digits, and gives what is around it. NULL if there is none.
static char *split_number(const char *name, int64_t *number)
{
    const char *end = strrchr(name, '.');
    while (end > name && !g_ascii_isdigit(end[-1]))
        end--;
    const char *start = end;
    while (start > name && g_ascii_isdigit(start[-1]))
        start--;
    if (start == end || end - start > PATTERN_MAX_DIGITS)
        return NULL;
    *number = g_ascii_strtoll(start, NULL, 10);
    g_autofree char *suffix = g_ascii_strdown(end, -1);
    return g_strdup_printf("%.*s/%s", (int)(start - name), name, suffix);
}

static void number_from_names(struct files *files)
{
    g_autofree char *common = split_number(files->items[0].name, &files->items[0].number);
    for (size_t i = 0; i < files->count && !files->stray; i++) {
        g_autofree char *around = split_number(files->items[i].name, &files->items[i].number);
        if (!around || g_strcmp0(around, common) != 0)
            files->stray = files->items[i].name;
    }
}

static bool find_files(struct files *files, const char *name, const struct pattern *pattern,
                       struct error *error)
{
    files->source.kind = SOURCE_SEQUENCE;
    files->source.folder = files->folder = pattern ? pattern_folder(pattern) : g_strdup(name);
    if (!list_folder(files, pattern, error))
        return false;
    if (files->count == 0) {
        error_set(error, STATUS_BAD_INPUT, "%s: nothing to compare: %s", name,
                  pattern ? "no file matches the pattern" : "the folder has no PNG files");
        return false;
    }
    if (!pattern)
        number_from_names(files);
    qsort(files->items, files->count, sizeof *files->items, by_number);
    for (size_t i = 1; i < files->count && !files->stray; i++)
        if (files->items[i].number == files->items[i - 1].number)
            files->stray = files->items[i].name;
    return true;
}

static bool find(struct files *files, const char *name, struct error *error)
{
    if (g_file_test(name, G_FILE_TEST_IS_DIR))
        return find_files(files, name, NULL, error);
    // A file that is really called a%d.png is that file.
    if (g_file_test(name, G_FILE_TEST_EXISTS)) {
        files->source.kind = SOURCE_PICTURE;
        files->count = 1;
        files->items = g_new0(struct file, 1);
        files->items->path = g_strdup(name);
        return true;
    }
    struct pattern pattern;
    bool found = pattern_parse(name, &pattern, error) &&
                 (pattern.digits ? find_files(files, name, &pattern, error)
                                 : error_set(error, STATUS_BAD_INPUT, "%s: no such file", name));
    pattern_free(&pattern);
    return found;
}

static void measure_length(struct files *files)
{
    files->source.length = files->count ? files->items[files->count - 1].number + 1 : 0;
}

struct source *source_open_files(const char *name, struct error *error)
{
    static const struct source_methods methods = {files_next, files_take, files_destroy};
    struct files *files = g_new0(struct files, 1);
    files->source.methods = &methods;
    if (!find(files, name, error)) {
        files_destroy(&files->source);
        return NULL;
    }
    measure_length(files);
    return &files->source;
}

static void number_by_name(struct files *a, struct files *b)
{
    qsort(a->items, a->count, sizeof *a->items, by_name);
    qsort(b->items, b->count, sizeof *b->items, by_name);
    size_t i = 0, j = 0;
    for (int64_t number = 0; i < a->count || j < b->count; number++) {
        int order = i == a->count ? 1 : j == b->count ? -1 : by_name(&a->items[i], &b->items[j]);
        if (order <= 0)
            a->items[i++].number = number;
        if (order >= 0)
            b->items[j++].number = number;
    }
    a->by_name = b->by_name = true;
    measure_length(a);
    measure_length(b);
}

bool sources_pair_names(struct source *const sources[2], struct error *error)
{
    for (int side = 0; side < 2; side++) {
        struct files *files = (struct files *)sources[side];
        if (sources[side]->kind != SOURCE_SEQUENCE || !files->stray)
            continue;
        if (sources[!side]->kind != SOURCE_SEQUENCE)
            return error_set(error, STATUS_BAD_INPUT,
                             "%s: \"%s\" doesn't fit one numbered sequence with the folder's other "
                             "files; name the frames with a pattern, such as %%04d.png",
                             sources[side]->name, files->stray);
        number_by_name(files, (struct files *)sources[!side]);
        break;
    }
    return true;
}

const char *source_frame_name(const struct source *source, int64_t number)
{
    const struct files *files = (const struct files *)source;
    if (source->kind != SOURCE_SEQUENCE || !files->by_name)
        return NULL;
    const struct file *file = bsearch(&(struct file){.number = number}, files->items, files->count,
                                      sizeof *files->items, by_number);
    return file ? file->name : NULL;
}

void source_renumber_picture(struct source *source, int64_t number)
{
    struct files *files = (struct files *)source;
    files->items->number = number;
    measure_length(files);
}
