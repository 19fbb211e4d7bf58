#include "cli/compare/folder_tree.h"

#include "cli/base/staged.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

struct walk {
    struct folder_tree *tree;
    const char *root, *other_side, *heat_folder;
    GArray *ancestors; // struct stat, to stop at a link that leads back up
};

bool name_has_extension(const char *name, const char *const *extensions)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    for (; *extensions; extensions++)
        if (g_str_has_suffix(lower, *extensions))
            return true;
    return false;
}

bool name_is_visible_png(const char *name)
{
    return name[0] != '.' && name_has_extension(name, (const char *[]){".png", NULL});
}

static bool holds_frames(const char *name)
{
    static const char *const extensions[] = {".apng", ".avi",  ".avif", ".bmp",  ".exr", ".gif",
                                             ".heic", ".heif", ".jpeg", ".jpg",  ".jxl", ".m4v",
                                             ".mkv",  ".mov",  ".mp4",  ".sums", ".svg", ".tif",
                                             ".tiff", ".webm", ".webp", NULL};
    return name_has_extension(name, extensions);
}

static bool is_ancestor(const struct walk *walk, const struct stat *folder)
{
    for (unsigned i = 0; i < walk->ancestors->len; i++) {
        const struct stat *above = &g_array_index(walk->ancestors, struct stat, i);
        if (above->st_dev == folder->st_dev && above->st_ino == folder->st_ino)
            return true;
    }
    return false;
}

static bool holds_anything(const char *path)
{
    g_autoptr(GDir) listing = g_dir_open(path, 0, NULL);
    return listing && g_dir_read_name(listing);
}

static bool enter(struct walk *walk, const char *relative, struct error *error);

static bool visit(struct walk *walk, const char *parent, const struct dirent *entry,
                  struct error *error)
{
    g_autofree char *name = g_build_filename(parent, entry->d_name, NULL);
    g_autofree char *path = g_build_filename(walk->root, name, NULL);
    if (entry->d_type == DT_REG || !g_file_test(path, G_FILE_TEST_IS_DIR)) {
        if (*parent && name_is_visible_png(entry->d_name))
            g_ptr_array_add(walk->tree->nested, g_steal_pointer(&name));
        else if (holds_frames(name))
            g_ptr_array_add(walk->tree->others, g_steal_pointer(&name));
        return true;
    }
    if (walk->other_side && staged_replaces(path, walk->other_side))
        return true;
    if (!walk->heat_folder || !staged_replaces(path, walk->heat_folder))
        return enter(walk, name, error);
    if (holds_anything(path))
        g_ptr_array_add(walk->tree->others, g_strconcat(name, "/", NULL));
    return true;
}

static bool enter(struct walk *walk, const char *relative, struct error *error)
{
    g_autofree char *path = g_build_filename(walk->root, relative, NULL);
    DIR *folder = opendir(path);
    if (!folder && errno == EACCES) { // as lost+found is
        g_ptr_array_add(walk->tree->others, g_strconcat(relative, "/", NULL));
        return true;
    }
    if (!folder)
        return error_set(error, STATUS_BAD_INPUT, "%s: %s", path, g_strerror(errno));
    struct stat status;
    bool good = true;
    if (fstat(dirfd(folder), &status) == 0 && !is_ancestor(walk, &status)) {
        g_array_append_val(walk->ancestors, status);
        for (const struct dirent *entry; good && (entry = readdir(folder));)
            good = entry->d_name[0] == '.' || visit(walk, relative, entry, error);
        g_array_set_size(walk->ancestors, walk->ancestors->len - 1);
    }
    closedir(folder);
    return good;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool folder_tree_read(struct folder_tree *tree, const char *folder, const char *other_side,
                      const char *heat_folder, struct error *error)
{
    tree->nested = g_ptr_array_new_with_free_func(g_free);
    tree->others = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) ancestors = g_array_new(false, false, sizeof(struct stat));
    if (!enter(&(struct walk){tree, folder, other_side, heat_folder, ancestors}, "", error))
        return false;
    g_ptr_array_sort(tree->nested, compare_names);
    g_ptr_array_sort(tree->others, compare_names);
    return true;
}

void folder_tree_free(struct folder_tree *tree)
{
    g_clear_pointer(&tree->nested, g_ptr_array_unref);
    g_clear_pointer(&tree->others, g_ptr_array_unref);
}
