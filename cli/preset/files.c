// Turns the paths and patterns in a preset into the names of files.
#include "cli/base/warning.h"
#include "cli/media/file.h"
#include "cli/media/picture_file.h"
#include "cli/preset/bounds.h"
#include "cli/preset/builtin.h"
#include "cli/preset/fence.h"
#include "cli/preset/reader.h"

#include <fnmatch.h>
#include <limits.h>
#include <string.h>

#define PICTURE_PATTERN                                                                            \
    "*.{png,apng,jpg,jpeg,jpe,jfif,heic,heif,hif,avif,jxl,webp,tif,tiff,bmp,gif,svg,svgz}"

// What else in a folder someone may expect to see: other formats, camera raw files and videos.
static const char *const lookalikes[] = {
    "*.{jif,pjp,pjpeg,mpo,heics,heifs,avifs,dib,jp2,j2k,jpf,jpx,jxr,wdp,exr,hdr,tga,pcx,dds,qoi}",
    "*.{ico,icns,pbm,pgm,ppm,pnm,pam,psd,psb,xcf,kra,ora,pdf,eps,ai,emf,wmf}",
    "*.{dng,raw,cr2,cr3,crw,nef,nrw,arw,sr2,raf,orf,rw2,rwl,pef,srw,x3f,3fr,iiq}",
    "*.{mov,mp4,m4v,mkv,webm,avi,3gp,mts,m2ts,mpg,mpeg,wmv}",
};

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

static void witness_path(const struct reader *reader, const char *path)
{
    if (reader->witness)
        reader->witness->path(reader->witness->user, *path ? path : ".");
}

bool path_is_allowed(struct reader *reader, const struct node *node, const char *path)
{
    return !node->fence || fence_admits(node->fence, path) ||
           reader_fail(reader, node,
                       "\"%.80s\" leads outside the preset's folder and the working one; only the "
                       "preset or --var may name such a file",
                       node->text);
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
    const char *path = arena_adopt(reader->arena, g_build_filename(folder, rest, NULL));
    if (!path_is_allowed(reader, node, path))
        return NULL;
    witness_path(reader, path);
    return path;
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

static const char *next_name(struct reader *reader, GDir *folder)
{
    return folder && ++reader->listed <= PRESET_MAX_LISTED ? g_dir_read_name(folder) : NULL;
}

static GDir *open_folder(const char *path)
{
    g_autoptr(GError) failure = NULL;
    GDir *folder = g_dir_open(*path ? path : ".", 0, &failure);
    if (g_error_matches(failure, G_FILE_ERROR, G_FILE_ERROR_ACCES))
        warn("%s is left out: there is no permission to list it", path);
    return folder;
}

// Looks at the first few names only, which don't count toward the preset's limit.
static bool holds_pictures(const char *path)
{
    enum { MOST_NAMES = 100 };
    g_autoptr(GDir) folder = open_folder(path);
    const char *name = NULL;
    for (int i = 0; folder && i < MOST_NAMES && (name = g_dir_read_name(folder)); i++)
        if (name_matches(PICTURE_PATTERN, name))
            return true;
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
        else if (!g_file_test(path, G_FILE_TEST_IS_DIR))
            warn("%s is left out: it is a broken link, or not a plain file", path);
        else if (holds_pictures(path))
            warn("%s is left out: it is a folder, and its pictures need a pattern of their own",
                 path);
        return;
    }
    g_autofree char *literal = g_build_filename(path, *parts, NULL);
    if (!**parts || g_file_test(literal, G_FILE_TEST_EXISTS)) {
        walk(reader, literal, parts + 1, paths);
        return;
    }
    witness_path(reader, path);
    g_autoptr(GDir) folder = strpbrk(*parts, "*?[{") ? open_folder(path) : NULL;
    for (const char *name; (name = next_name(reader, folder));) {
        if (!name_matches(*parts, name))
            continue;
        g_autofree char *inner = g_build_filename(path, name, NULL);
        walk(reader, inner, parts + 1, paths);
    }
}

static bool looks_like_picture(const char *path, const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(lookalikes); i++)
        if (name_matches(lookalikes[i], name))
            return true;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return holds_pictures(path);
    struct error unused;
    struct picture_file file;
    g_autoptr(GBytes) bytes = file_map(path, &unused);
    return bytes && picture_file_inspect(bytes, path, &file, &unused) &&
           file.codec != AV_CODEC_ID_SVG; // which is what any XML is taken for
}

static void warn_of_left_out(const char *path, GPtrArray *names)
{
    enum { MOST_NAMED = 10 };
    g_ptr_array_sort(names, compare_naturally);
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < MIN(names->len, MOST_NAMED); i++)
        g_string_append_printf(list, "%s%s", i ? ", " : "", (char *)names->pdata[i]);
    if (names->len > MOST_NAMED)
        g_string_append_printf(list, " and %u more", names->len - MOST_NAMED);
    warn("%s: left out, as not named like a picture that Motes reads: %s", path, list->str);
}

// Hidden files are temporaries, or the ._ files that macOS leaves in copies.
static void list_folder(struct reader *reader, const char *path, GPtrArray *paths)
{
    g_autoptr(GPtrArray) left_out = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) folder = open_folder(path);
    for (const char *name; (name = next_name(reader, folder));) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        if (name_matches(PICTURE_PATTERN, name))
            walk(reader, inner, (char *[]){NULL}, paths);
        else if (*name != '.' && looks_like_picture(inner, name))
            g_ptr_array_add(left_out, g_strdup(name));
    }
    if (left_out->len)
        warn_of_left_out(path, left_out);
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
    } else if (g_file_test(shown, G_FILE_TEST_IS_DIR)) {
        list_folder(reader, shown, paths);
    } else {
        const char *rest = NULL, *folder = path_origin(node, &rest);
        g_auto(GStrv) parts = g_strsplit(rest, "/", 0);
        walk(reader, folder, parts, paths);
    }
    if (reader->listed > PRESET_MAX_LISTED)
        return reader_fail(reader, node, "a preset's globs may look at no more than %d names",
                           PRESET_MAX_LISTED);
    for (guint i = 0; i < paths->len; i++)
        if (!path_is_allowed(reader, node, paths->pdata[i]))
            return false;
    g_ptr_array_sort(paths, compare_naturally);
    return paths->len || reader_fail(reader, node, "no picture matches \"%s\"", shown);
}
