#include "cli/preset/numbered.h"

#include "cli/base/pattern.h"
#include "cli/preset/bounds.h"

#include <inttypes.h>
#include <string.h>

static int compare_numbers(const void *a, const void *b)
{
    int64_t first = *(const int64_t *)a, second = *(const int64_t *)b;
    return (first > second) - (first < second);
}

static void show_witness(const struct reader *reader, const char *path)
{
    if (reader->witness)
        reader->witness->path(reader->witness->user, path);
}

static bool find_numbers(struct reader *reader, const struct node *node,
                         const struct pattern *pattern, GArray *found)
{
    g_autofree char *path = pattern_folder(pattern);
    show_witness(reader, path);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        int64_t number = 0;
        if (++reader->listed > PRESET_MAX_LISTED)
            return reader_fail(reader, node, "a preset's folders may hold no more than %d names",
                               PRESET_MAX_LISTED);
        if (pattern_matches(pattern, name, &number))
            g_array_append_val(found, number);
    }
    g_array_sort(found, compare_numbers);
    return true;
}

static bool fail_wildcard(struct reader *reader, const struct node *node, const char *noun)
{
    int before = (int)strcspn(node->text, "*?");
    const char *after = node->text + before + strspn(node->text + before, "*?");
    return reader_fail(
        reader, node,
        "there is no file \"%s\"; for numbered %s, write \"%.*s%%04d%s\", where 4 is "
        "the count of digits",
        node->text, noun, before, node->text, after);
}

bool numbered_read(struct reader *reader, const struct node *node, const char *path,
                   const char *noun, const char ***files, int *count)
{
    struct pattern pattern = {0};
    g_autoptr(GArray) found = g_array_new(false, false, sizeof(int64_t));
    bool read = g_file_test(path, G_FILE_TEST_EXISTS) ||
                pattern_parse(path, &pattern, reader->error) || reader_blame(reader, node);
    if (read && !pattern.digits && strpbrk(node->text, "*?") &&
        !g_file_test(path, G_FILE_TEST_EXISTS))
        read = fail_wildcard(reader, node, noun);
    if (read && pattern.digits) {
        read = find_numbers(reader, node, &pattern, found) &&
               (found->len || reader_fail(reader, node, "no file is numbered like \"%s\"", path));
        *files = arena_allocate(reader->arena, (found->len + 1) * sizeof **files);
    } else {
        g_ptr_array_add(reader->inputs, (char *)path);
    }
    for (guint i = 0; read && i < found->len; i++) {
        int64_t number = g_array_index(found, int64_t, 0) + i;
        char *file = arena_adopt(reader->arena, pattern_path(&pattern, number));
        read = g_array_index(found, int64_t, i) == number ||
               reader_fail(reader, node, "%s is missing; the %s go on to number %" PRId64, file,
                           noun, g_array_index(found, int64_t, found->len - 1));
        read = read && path_is_allowed(reader, node, file);
        show_witness(reader, file);
        (*files)[(*count)++] = file;
        g_ptr_array_add(reader->inputs, file);
    }
    pattern_free(&pattern);
    return read;
}
