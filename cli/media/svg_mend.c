#include "cli/media/svg_mend.h"

#include "cli/base/warning.h"
#include "cli/media/decode.h"
#include "cli/media/drawing.h"
#include "cli/media/file.h"
#include "cli/media/svg_elements.h"
#include "cli/media/svg_style.h"

#include <math.h>
#include <png.h>

enum { MOST_NESTING = 4 };

struct mending {
    int threads;
    GChecksum *sources;
    int nesting; // how many SVG documents this one lies in
};

static GBytes *mend(const struct picture_file *file, struct mending mending, struct error *error);

// Links are followed only from such a file, so that listing a preset's inputs opens no other.
static bool is_named_svg(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && (g_ascii_strcasecmp(dot, ".svg") == 0 || g_ascii_strcasecmp(dot, ".svgz") == 0);
}

// The real path of a link's file. A drawing from a stranger mustn't show files from elsewhere.
static char *resolve_link(const char *svg_path, const char *link, struct error *error)
{
    g_autofree char *folder = g_path_get_dirname(svg_path), *root = realpath(folder, NULL);
    if (g_uri_peek_scheme(link) || g_str_has_prefix(link, "//") || !root) {
        error_set(error, STATUS_BAD_INPUT, "a URL is never opened; embed the picture");
        return NULL;
    }
    g_autofree char *unescaped = g_uri_unescape_string(link, NULL);
    g_autofree char *path = g_canonicalize_filename(unescaped ? unescaped : link, root);
    g_autofree char *real = realpath(path, NULL), *inside = g_build_filename(root, "/", NULL);
    if (!g_str_has_prefix(real ? real : path, inside))
        error_set(error, STATUS_BAD_INPUT, "it isn't in or below the SVG file's folder");
    else if (!real)
        error_set(error, STATUS_BAD_INPUT, "there is no such file");
    else
        return g_steal_pointer(&real);
    return NULL;
}

static bool is_embedded(const char *link)
{
    return g_ascii_strncasecmp(link, "data:", 5) == 0;
}

// What an element shows, or NULL unless that is a picture, embedded or linked.
static char *picture_link(const xmlNode *element)
{
    xmlAttr *attribute =
        svg_is(element, "image") || svg_is(element, "feImage") ? svg_link(element) : NULL;
    g_autofree char *link = attribute ? g_strstrip(svg_text((xmlNode *)attribute)) : NULL;
    return link && *link && *link != '#' ? g_steal_pointer(&link) : NULL;
}

static GBytes *read_embedded(const char *link, struct error *error)
{
    const char *comma = strchr(link, ',');
    GBytes *bytes = comma ? g_uri_unescape_bytes(comma + 1, -1, NULL, NULL) : NULL;
    if (comma && !bytes) // a stray percent sign stands for itself
        bytes = g_bytes_new(comma + 1, strlen(comma + 1));
    if (bytes && g_strstr_len(link, comma - link, ";base64")) {
        size_t size = g_bytes_get_size(bytes);
        g_autofree char *text = g_strndup(size ? g_bytes_get_data(bytes, NULL) : "", size);
        g_bytes_unref(bytes);
        guchar *decoded = g_base64_decode(text, &size);
        bytes = g_bytes_new_take(decoded, size);
    }
    if (bytes && g_bytes_get_size(bytes))
        return bytes;
    g_bytes_unref(bytes);
    error_set(error, STATUS_BAD_INPUT, "it is empty");
    return NULL;
}

static GBytes *read_linked(const char *svg_path, const char *link, struct mending mending,
                           struct error *error)
{
    if (mending.nesting > 0 || !is_named_svg(svg_path)) {
        error_set(error, STATUS_BAD_INPUT,
                  "links are followed only from a preset's own .svg files");
        return NULL;
    }
    g_autofree char *path = resolve_link(svg_path, link, error);
    GBytes *bytes = path ? file_map(path, error) : NULL;
    if (bytes)
        g_checksum_update(mending.sources, g_bytes_get_data(bytes, NULL),
                          (gssize)g_bytes_get_size(bytes));
    return bytes;
}

static char *embed(const char *type, const void *bytes, size_t size)
{
    g_autofree char *encoded = g_base64_encode(bytes, size);
    return g_strconcat("data:image/", type, ";base64,", encoded, NULL);
}

static char *embed_pixels(const struct image *image, struct error *error)
{
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = image->width,
                     .height = image->height,
                     .format = PNG_FORMAT_RGBA,
                     .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    g_autofree void *bytes = g_try_malloc(size);
    if (bytes && png_image_write_to_memory(&png, bytes, &size, false, image->pixels, 0, NULL))
        return embed("png", bytes, size);
    error_set(error, STATUS_BAD_INPUT, "there isn't enough memory");
    return NULL;
}

// librsvg reads PNG and JPEG everywhere, but neither turns them nor converts their colours. It is
// also stricter about how they end.
static const char *find_plain_type(const struct picture_file *file)
{
    if (file->is_converted || file->orientation > 1)
        return NULL;
    if (file->codec == AV_CODEC_ID_PNG && memmem(file->bytes, file->size, "IEND\xae", 5))
        return "png";
    if (file->codec == AV_CODEC_ID_MJPEG && memmem(file->bytes, file->size, "\xff\xd9", 2))
        return "jpeg";
    return NULL;
}

// At its own size, as librsvg would, but for that it needs a plug-in that may not be installed.
static bool draw_inner(const struct picture_file *file, struct mending mending, struct image *image,
                       struct error *error)
{
    mending.nesting++;
    g_autoptr(GBytes) document = mend(file, mending, error);
    struct drawing *drawing = document ? svg_create(document, error) : NULL;
    if (!drawing)
        return false;
    int width = (int)fmax(1, round(drawing->width)), height = (int)fmax(1, round(drawing->height));
    struct view view = view_fit(drawing->width, drawing->height, width, height, FIT_STRETCH);
    bool done = drawing_render(drawing, view, image, error);
    drawing->destroy(drawing);
    return done;
}

// A data: URL that librsvg will draw rightly.
static char *embed_picture(GBytes *bytes, const char *name, struct mending mending,
                           struct error *error)
{
    struct picture_file file;
    if (!picture_file_inspect(bytes, name, &file, error))
        return NULL;
    struct image image;
    if (file.codec == AV_CODEC_ID_SVG ? !draw_inner(&file, mending, &image, error)
                                      : !decode_picture_file(&file, mending.threads, &image, error))
        return NULL;
    const char *type = find_plain_type(&file);
    char *url = NULL;
    if (MAX(image.width, image.height) > DRAWING_MAX_SIDE)
        error_set(error, STATUS_BAD_INPUT, "it is over %d pixels a side", DRAWING_MAX_SIDE);
    else
        url = type ? embed(type, file.bytes, file.size) : embed_pixels(&image, error);
    image_clear(&image);
    return url;
}

static void mend_picture(struct svg_tree *tree, xmlNode *element, struct mending mending)
{
    g_autofree char *link = picture_link(element);
    if (!link)
        return;
    struct error error;
    g_autofree char *name =
        is_embedded(link)
            ? g_strdup_printf("%s: the picture on line %ld", tree->name, xmlGetLineNo(element))
            : g_strdup_printf("%s: the picture %.200s", tree->name, link);
    g_autoptr(GBytes) bytes = is_embedded(link) ? read_embedded(link, &error)
                                                : read_linked(tree->name, link, mending, &error);
    g_autofree char *url = bytes ? embed_picture(bytes, name, mending, &error) : NULL;
    // Of a damaged picture, librsvg may still draw a part.
    if (!url)
        warn("%s %s: %s", name, is_embedded(link) ? "may be missing" : "is left out",
             error.message);
    if (!url || strcmp(url, link) == 0)
        return;
    xmlNodeSetContent((xmlNode *)svg_link(element), BAD_CAST url);
    tree->size += strlen(url) - strlen(link);
    tree->is_changed = true;
}

static bool mend_tree(struct svg_tree *tree, struct mending mending, struct error *error)
{
    if (!tree->document)
        return true;
    if (mending.nesting > MOST_NESTING)
        return error_set(error, STATUS_BAD_INPUT, "SVG files may lie %d deep in one another",
                         MOST_NESTING);
    if (!xmlStrEqual(xmlDocGetRootElement(tree->document)->name, BAD_CAST "svg"))
        return error_set(error, STATUS_BAD_INPUT, "not a valid SVG file: it is other XML or HTML");
    svg_style_mend(tree);
    svg_elements_mend(tree);
    for (xmlNode *element = NULL;
         tree->size <= SVG_MAX_BYTES && (element = svg_tree_next(tree, element));)
        mend_picture(tree, element, mending);
    return tree->size <= SVG_MAX_BYTES ||
           error_set(error, STATUS_BAD_INPUT,
                     "with its pictures, the SVG file is too large: the limit is %d MB",
                     SVG_MAX_BYTES / 1000000);
}

static GBytes *mend(const struct picture_file *file, struct mending mending, struct error *error)
{
    struct svg_tree tree;
    GBytes *mended = svg_tree_parse(file, &tree, error) && mend_tree(&tree, mending, error)
                         ? svg_tree_write(&tree, file)
                         : NULL;
    svg_tree_clear(&tree);
    return mended;
}

GBytes *svg_mend(const struct picture_file *file, int threads, GChecksum *sources,
                 struct error *error)
{
    return mend(file, (struct mending){.threads = threads, .sources = sources}, error);
}

// Spares most files from being parsed for each row of a batch. It can't see into gzip or UTF-16.
static bool may_have_links(const struct picture_file *file)
{
    const uint8_t *at = file->bytes, *end = at + file->size;
    if (*at == 0x1f || *at >= 0xfe)
        return true;
    while ((at = memmem(at, end - at, "href", 4))) {
        at += 4;
        if (end - at < 7 || *at != '=' || (at[2] != '#' && memcmp(at + 2, "data:", 5) != 0))
            return true;
    }
    return false;
}

GPtrArray *svg_linked_files(const char *path)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    if (!is_named_svg(path) || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return paths;
    struct error unused;
    struct picture_file file;
    struct svg_tree tree = {0};
    g_autoptr(GBytes) bytes = file_map(path, &unused);
    if (bytes && picture_file_inspect(bytes, path, &file, &unused) &&
        file.codec == AV_CODEC_ID_SVG && may_have_links(&file))
        svg_tree_parse(&file, &tree, &unused);
    for (xmlNode *element = NULL; (element = svg_tree_next(&tree, element));) {
        g_autofree char *link = picture_link(element);
        char *linked = link ? resolve_link(path, link, &unused) : NULL;
        if (linked)
            g_ptr_array_add(paths, linked);
    }
    svg_tree_clear(&tree);
    return paths;
}
