// Turns the paths and patterns in a preset into the names of files.
#include "cli/preset/bounds.h"
#include "cli/preset/builtin.h"
#include "cli/preset/reader.h"

#include <fnmatch.h>
#include <limits.h>
#include <string.h>

#define PICTURE_PATTERN "*.{png,jpg,jpeg,webp,tif,tiff,bmp,gif,svg}"

// Splits a path into the folder that it starts from, which may be empty, and the rest.
static const char *path_origin(const struct node *node, const char **rest)
{
    *rest = node->text;
    if (g_str_has_prefix(node->text, "~/")) {
        *rest += 2;
        return g_get_home_dir();
    }
    return *node->text == '/' ? "/" : node->folder ? node->folder : "";
}

const char *path_read(struct reader *reader, const struct node *node)
{
    if (!reader_expect_text(reader, node, "a file's path"))
        return NULL;
    const char *scheme = g_uri_peek_scheme(node->text);
    if (scheme && g_str_has_prefix(node->text + strlen(scheme), "://")) {
        reader_fail(reader, node,
                    "\"%.80s\" is a URL, and Motes reads only files; download it first",
                    node->text);
        return NULL;
    }
    if (strlen(node->text) >= PATH_MAX) {
        reader_fail(reader, node, "the path is over %d bytes long", PATH_MAX - 1);
        return NULL;
    }
    const char *rest = NULL, *folder = path_origin(node, &rest);
    return arena_adopt(reader->arena, g_build_filename(folder, rest, NULL));
}

// Runs of digits compare as numbers and letters in either case, with no help from the locale.
static int compare_naturally(const void *first, const void *second)
{
    const char *a = *(const char *const *)first, *b = *(const char *const *)second;
    int tie = strcmp(a, b);
    while (*a && *b) {
        size_t length = 1;
        if (g_ascii_isdigit(*a) && g_ascii_isdigit(*b)) {
            a += strspn(a, "0");
            b += strspn(b, "0");
            length = strspn(a, "0123456789");
            size_t other = strspn(b, "0123456789");
            if (length != other)
                return length < other ? -1 : 1;
        }
        int order = g_ascii_strncasecmp(a, b, length);
        if (order)
            return order;
        a += length;
        b += length;
    }
    return *a ? 1 : *b ? -1 : tie;
}

// A name against one part of a pattern. Of braces, only the first pair in a part is special.
static bool name_matches(const char *pattern, const char *name)
{
    if (strlen(pattern) > NAME_MAX)
        return false;
    int flags = FNM_CASEFOLD | FNM_PERIOD;
    const char *open = strchr(pattern, '{'), *close = open ? strchr(open, '}') : NULL;
    if (!close)
        return fnmatch(pattern, name, flags) == 0;
    for (const char *word = open + 1; word <= close; word += strcspn(word, ",}") + 1) {
        g_autofree char *whole = g_strdup_printf("%.*s%.*s%s", (int)(open - pattern), pattern,
                                                 (int)strcspn(word, ",}"), word, close + 1);
        if (fnmatch(whole, name, flags) == 0)
            return true;
    }
    return false;
}

// glob(3) can't ignore case or be stopped. A part that names something as it stands is no pattern,
// so a folder may be called "Holiday [2020]".
static void walk(struct reader *reader, const char *path, char *const *parts, GPtrArray *paths)
{
    if (++reader->listed > PRESET_MAX_LISTED)
        return;
    if (!*parts) {
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            g_ptr_array_add(paths, arena_copy(reader->arena, path));
        return;
    }
    g_autofree char *literal = g_build_filename(path, *parts, NULL);
    if (!**parts || g_file_test(literal, G_FILE_TEST_EXISTS)) {
        walk(reader, literal, parts + 1, paths);
        return;
    }
    g_autoptr(GDir) folder =
        strpbrk(*parts, "*?[{") ? g_dir_open(*path ? path : ".", 0, NULL) : NULL;
    const char *name = NULL;
    while (folder && ++reader->listed <= PRESET_MAX_LISTED && (name = g_dir_read_name(folder))) {
        if (!name_matches(*parts, name))
            continue;
        g_autofree char *inner = g_build_filename(path, name, NULL);
        walk(reader, inner, parts + 1, paths);
    }
}

bool glob_read(struct reader *reader, const struct node *node, GPtrArray *paths)
{
    const char *shown = path_read(reader, node);
    if (!shown)
        return false;
    if (g_str_has_prefix(node->text, ARTWORK_PREFIX)) {
        shown = node->text;
        g_auto(GStrv) names = builtin_artwork_names();
        for (char **name = names; *name; name++) {
            if (name_matches(node->text, *name))
                g_ptr_array_add(paths, arena_copy(reader->arena, *name));
        }
    } else {
        const char *rest = NULL, *folder = path_origin(node, &rest);
        bool whole_folder = g_file_test(shown, G_FILE_TEST_IS_DIR);
        g_auto(GStrv) parts = g_strsplit(whole_folder ? PICTURE_PATTERN : rest, "/", 0);
        walk(reader, whole_folder ? shown : folder, parts, paths);
    }
    if (reader->listed > PRESET_MAX_LISTED)
        return reader_fail(reader, node, "a preset's globs may look at no more than %d names",
                           PRESET_MAX_LISTED);
    g_ptr_array_sort(paths, compare_naturally);
    return paths->len || reader_fail(reader, node, "no picture matches \"%s\"", shown);
}
