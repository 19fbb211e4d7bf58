// Reads pictures and slides: files, built-in artwork, text, globs and none.
#include "cli/base/suggest.h"
#include "cli/media/svg_mend.h"
#include "cli/preset/bounds.h"
#include "cli/preset/builtin.h"
#include "cli/preset/reader.h"

#include <string.h>

static struct picture *add_picture(struct reader *reader, enum picture_kind kind, const char *path,
                                   const struct node *node)
{
    struct picture *picture = arena_allocate(reader->arena, sizeof *picture);
    *picture = (struct picture){
        .kind = kind, .path = path, .place = place_text(reader->arena, node->place)};
    g_ptr_array_add(reader->pictures, picture);
    return picture;
}

// The node says whether this is artwork, since a file's resolved name could start the same way.
static const struct picture *add_image(struct reader *reader, const char *name,
                                       const struct node *node)
{
    if (g_str_has_prefix(node->text, ARTWORK_PREFIX))
        return add_picture(reader, PICTURE_ARTWORK, name + strlen(ARTWORK_PREFIX), node);
    g_ptr_array_add(reader->inputs, (char *)name);
    g_autoptr(GPtrArray) linked = svg_linked_files(name);
    for (guint i = 0; i < linked->len; i++)
        g_ptr_array_add(reader->inputs, arena_copy(reader->arena, linked->pdata[i]));
    return add_picture(reader, PICTURE_FILE, name, node);
}

static const struct picture *read_image(struct reader *reader, const struct node *node)
{
    const char *path = path_read(reader, node);
    if (!path)
        return NULL;
    if (g_str_has_prefix(node->text, ARTWORK_PREFIX)) {
        g_auto(GStrv) names = builtin_artwork_names();
        if (g_strv_contains((const char *const *)names, node->text))
            return add_image(reader, node->text, node);
        reader_fail(reader, node, "there is no artwork \"%.80s\"", node->text);
        suggest_in_error(reader->error, "", (const char *const *)names);
        return NULL;
    }
    if (strchr(node->text, '*') && !g_file_test(path, G_FILE_TEST_EXISTS)) {
        reader_fail(reader, node,
                    "there is no file \"%s\"; among a morph's pictures, a pattern is written "
                    "{glob: \"%.80s\"}",
                    path, node->text);
        return NULL;
    }
    return add_image(reader, path, node);
}

static bool font_is_file(const char *font)
{
    static const char *const endings[] = {".ttf", ".otf", ".ttc", ".woff", ".woff2", NULL};
    g_autofree char *lower = g_ascii_strdown(font, -1);
    const char *dot = strrchr(lower, '.');
    return strchr(font, '/') || (dot && g_strv_contains(endings, dot));
}

static const struct picture *read_text(struct reader *reader, const struct node *map,
                                       struct text text)
{
    if (font_is_file(text.family)) {
        reader->key = "font";
        text.font_file = path_read(reader, node_find(map, "font"));
        if (!text.font_file)
            return NULL;
        text.family = TEXT_DEFAULT_FAMILY;
        g_ptr_array_add(reader->inputs, (char *)text.font_file);
    }
    struct picture *picture = add_picture(reader, PICTURE_TEXT, NULL, node_find(map, "text"));
    picture->text = text;
    return picture;
}

static const struct picture *read_single(struct reader *reader, const struct node *map,
                                         struct text text)
{
    const struct node *image = node_find(map, "image");
    if (text.string)
        return read_text(reader, map, text);
    if (image && !node_is(image, "none"))
        return read_image(reader, image);
    reader_fail(reader, map,
                image ? "only a morph's slides can be none"
                      : "a picture needs \"image\" or \"text\"");
    return NULL;
}

bool picture_read(struct reader *reader, const struct node *node, const struct picture **picture)
{
    const char *key = reader->key;
    struct text text = {0};
    const struct node *map = section_read(reader, &picture_section, node, NULL, &text);
    reader->key = key;
    *picture = map ? read_single(reader, map, text) : NULL;
    return *picture;
}

static bool add_slide(struct reader *reader, const struct node *node, struct slide slide,
                      GArray *slides)
{
    g_array_append_val(slides, slide);
    return ++reader->slide_count <= PRESET_MAX_SLIDES ||
           reader_fail(reader, node, "a preset may have at most %d slides", PRESET_MAX_SLIDES);
}

static bool read_matches(struct reader *reader, const struct node *glob, struct slide slide,
                         GArray *slides)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    if (!glob_read(reader, glob, paths))
        return false;
    for (guint i = 0; i < paths->len; i++) {
        slide.picture = add_image(reader, paths->pdata[i], glob);
        if (!add_slide(reader, glob, slide, slides))
            return false;
    }
    return true;
}

const struct node *slide_read(struct reader *reader, const struct node *node, struct slide timing,
                              GArray *slides)
{
    const char *key = reader->key;
    struct slide_draft draft = {.timing = timing};
    const struct node *map = section_read(reader, &slide_section, node, NULL, &draft);
    if (!map)
        return NULL;
    reader->key = key;
    const struct node *glob = node_find(map, "glob");
    if (glob)
        return read_matches(reader, glob, draft.timing, slides) ? map : NULL;

    if (!node_is(node_find(map, "image"), "none")) {
        draft.timing.picture = read_single(reader, map, draft.text);
        if (!draft.timing.picture)
            return NULL;
    } else if (slides->len == 0 && !node_find(map, "hold")) {
        draft.timing.hold = 0;
    }
    return add_slide(reader, map, draft.timing, slides) ? map : NULL;
}
