#include "cli/compare/folder_tree.h"

#include "cli/base/staged.h"

#include <dirent.h>
#include <errno.h>
#include <stdint.h>
#include <sys/stat.h>

struct walk {
    struct folder_tree *tree;
    const char *root, *other_side, *heat_folder;
    GHashTable *ancestors; // "DEVICE:INODE", to stop at a link that leads back up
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
    bool known = fstat(dirfd(folder), &status) == 0, good = true;
    g_autofree char *identity =
        known ? g_strdup_printf("%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino)
              : NULL;
    if (known && !g_hash_table_contains(walk->ancestors, identity)) {
        g_hash_table_add(walk->ancestors, identity);
        for (const struct dirent *entry; good && (entry = readdir(folder));)
            good = entry->d_name[0] == '.' || visit(walk, relative, entry, error);
        g_hash_table_remove(walk->ancestors, identity);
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
    g_autoptr(GHashTable) ancestors = g_hash_table_new(g_str_hash, g_str_equal);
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
