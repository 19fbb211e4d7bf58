// Frames that are files: a lone picture, a pattern or a folder.
#include "cli/compare/source.h"

#include "cli/base/pattern.h"
#include "cli/compare/folder_tree.h"

#include <dirent.h>
#include <errno.h>
#include <glib.h>

struct file {
    int64_t number;
    char *path;
    const char *name; // the end of the path
    bool by_name;
};

struct files {
    struct source source;
    struct file *items; // in rising order of number
    size_t count, cursor;
    const char *stray; // a folder's first file that doesn't fit one numbered sequence with the rest
    bool whole_folder; // not a pattern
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

static void files_close(struct source *source)
{
    struct files *files = (struct files *)source;
    for (size_t i = 0; i < files->count; i++)
        g_free(files->items[i].path);
    g_free(files->items);
    g_free(source->folder);
}

// The pattern's files, or without one every PNG.
static bool list_folder(struct files *files, const struct pattern *pattern, struct error *error)
{
    DIR *folder = opendir(files->source.folder);
    if (!folder)
        return error_set(error, STATUS_BAD_INPUT, "%s: %s", files->source.folder,
                         g_strerror(errno));
    GArray *found = g_array_new(false, false, sizeof(struct file));
    for (struct dirent *entry; (entry = readdir(folder));) {
        struct file file = {0};
        if (pattern ? !pattern_matches(pattern, entry->d_name, &file.number)
                    : !name_is_visible_png(entry->d_name))
            continue;
        file.path = g_build_filename(files->source.folder, entry->d_name, NULL);
        file.name = strrchr(file.path, '/') + 1;
        if (entry->d_type != DT_REG && g_file_test(file.path, G_FILE_TEST_IS_DIR))
            g_free(file.path);
        else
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
    files->source.folder = pattern ? pattern_folder(pattern) : g_strdup(name);
    if (!list_folder(files, pattern, error))
        return false;
    files->whole_folder = !pattern;
    if (files->count == 0) // a folder's frames may all be in subfolders
        return !pattern || error_set(error, STATUS_BAD_INPUT,
                                     "%s: nothing to compare: no file matches the pattern", name);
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
    struct files *files = g_new0(struct files, 1);
    files->source = (struct source){files_next, files_take, .close = files_close};
    if (!find(files, name, error)) {
        source_destroy(&files->source);
        return NULL;
    }
    measure_length(files);
    return &files->source;
}

// Numbers both sides' files from the places `i` and `j` on, starting with `number`.
static void number_by_name(struct files *a, size_t i, struct files *b, size_t j, int64_t number)
{
    if (i < a->count)
        qsort(a->items + i, a->count - i, sizeof *a->items, by_name);
    if (j < b->count)
        qsort(b->items + j, b->count - j, sizeof *b->items, by_name);
    for (; i < a->count || j < b->count; number++) {
        int order = i == a->count ? 1 : j == b->count ? -1 : by_name(&a->items[i], &b->items[j]);
        struct file *pair[] = {order <= 0 ? &a->items[i++] : NULL,
                               order >= 0 ? &b->items[j++] : NULL};
        for (int side = 0; side < 2; side++)
            if (pair[side]) {
                pair[side]->number = number;
                pair[side]->by_name = true;
            }
    }
    measure_length(a);
    measure_length(b);
}

static bool pair_strays(struct source *const sources[2], struct error *error)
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
        number_by_name(files, 0, (struct files *)sources[!side], 0, 0);
        break;
    }
    return true;
}

static void add_nested(struct files *files, const GPtrArray *names)
{
    files->items = g_renew(struct file, files->items, files->count + names->len);
    for (unsigned i = 0; i < names->len; i++) {
        char *path = g_build_filename(files->source.folder, names->pdata[i], NULL);
        files->items[files->count++] =
            (struct file){.path = path, .name = path + strlen(path) - strlen(names->pdata[i])};
    }
}

// They come after the frames at the top, whose numbers stay.
static void pair_nested(struct files *a, struct files *b, const struct folder_tree trees[2])
{
    size_t i = a->count, j = b->count;
    add_nested(a, trees[0].nested);
    add_nested(b, trees[1].nested);
    number_by_name(a, i, b, j, MAX(a->source.length, b->source.length));
}

// A file with the same bytes under the same name in `twin`, a folder or NULL, hides no difference.
static void leave_out(struct source *source, const GPtrArray *names, const char *twin)
{
    for (unsigned i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(source->folder, names->pdata[i], NULL);
        g_autofree char *other = twin ? g_build_filename(twin, names->pdata[i], NULL) : NULL;
        if (!source_frames_are_copies((struct source_frame[]){{.path = path}, {.path = other}}))
            omissions_add(&source->left_out, "%s", path);
    }
}

static bool is_whole_folder(const struct source *source)
{
    return source->kind == SOURCE_SEQUENCE && ((const struct files *)source)->whole_folder;
}

bool sources_pair_names(struct source *const sources[2], bool some_frames, const char *heat_folder,
                        struct error *error)
{
    struct folder_tree trees[2] = {0};
    bool good = pair_strays(sources, error);
    for (int side = 0; side < 2 && good; side++)
        if (is_whole_folder(sources[side]) && !some_frames)
            good = folder_tree_read(&trees[side], sources[side]->folder, sources[!side]->folder,
                                    heat_folder, error);
    bool both = good && trees[0].nested && trees[1].nested;
    if (both)
        pair_nested((struct files *)sources[0], (struct files *)sources[1], trees);
    for (int side = 0; side < 2; side++) {
        struct source *source = sources[side];
        if (good && is_whole_folder(source) && source->length == 0)
            good = error_set(error, STATUS_BAD_INPUT,
                             "%s: nothing to compare: the folder has no PNG files", source->name);
        if (good && trees[side].nested && !both)
            leave_out(source, trees[side].nested, NULL);
        if (good && trees[side].others)
            leave_out(source, trees[side].others, both ? sources[!side]->folder : NULL);
        folder_tree_free(&trees[side]);
    }
    return good;
}

const char *source_frame_name(const struct source *source, int64_t number)
{
    const struct files *files = (const struct files *)source;
    if (source->kind != SOURCE_SEQUENCE)
        return NULL;
    const struct file *file = bsearch(&(struct file){.number = number}, files->items, files->count,
                                      sizeof *files->items, by_number);
    return file && file->by_name ? file->name : NULL;
}

void source_renumber_picture(struct source *source, int64_t number)
{
    struct files *files = (struct files *)source;
    files->items->number = number;
    measure_length(files);
}
