// Reads a picture: a file, built-in artwork, a text or a stack.
#include "cli/base/suggest.h"
#include "cli/media/framing.h"
#include "cli/media/svg_mend.h"
#include "cli/preset/bounds.h"
#include "cli/preset/builtin.h"
#include "cli/preset/picture_keys.h"
#include "cli/preset/videos.h"

#include <string.h>

#define SPAN_STYLE "font font_size weight italic color letter_spacing"
#define TEXT_STYLE SPAN_STYLE " align line_height"

static struct node *append_copy(struct arena *arena, struct node *map, const struct node *entry)
{
    struct node *copy = node_create(arena, entry->kind, entry->place);
    *copy = *entry;
    node_append(map, copy);
    return copy;
}

struct node *map_inherit(struct arena *arena, const struct node *map, const struct node *parent,
                         const char *names)
{
    struct node *merged = node_create(arena, NODE_MAP, map->place);
    for (const struct node *entry = map->first; entry; entry = entry->next)
        append_copy(arena, merged, entry);
    g_auto(GStrv) words = g_strsplit(names, " ", 0);
    for (char **name = words; *name; name++) {
        if (node_find(parent, *name) && !node_find(merged, *name))
            append_copy(arena, merged, node_find(parent, *name));
    }
    return merged;
}

static bool has_words(const struct node *map)
{
    return node_find(map, "text") || node_find(map, "spans") || node_find(map, "stack");
}

const struct node *map_align(struct arena *arena, const struct node *map, enum anchor anchor)
{
    double share = anchor_share(anchor, 0);
    if (share == 0.5 || !has_words(map) || node_find(map, "align"))
        return map;
    struct node *aligned = map_inherit(arena, map, NULL, "");
    append_copy(arena, aligned,
                &(struct node){NODE_TEXT, map->place, share == 0 ? "left" : "right", .key = "align",
                               .key_place = map->place});
    return aligned;
}

static bool is_blank(const char *text)
{
    g_autofree char *stripped = g_strstrip(g_strdup(text));
    return !*stripped;
}

static bool is_emptied(const struct node *node)
{
    return node && node->written && is_blank(node->text);
}

// So that the other keys of an empty picture are still checked.
static const struct node *with_stand_in(struct arena *arena, const struct node *map)
{
    struct node *copy = map_inherit(arena, map, NULL, "");
    if (node_find(copy, "text"))
        node_find(copy, "text")->text = "?";
    return copy;
}

bool picture_is_empty(const struct picture *picture)
{
    return picture->kind == PICTURE_STACK && picture->part_count == 0;
}

// The node says whether this is artwork, since a file's resolved name could start the same way.
static void name_image(struct reader *reader, struct picture *picture, const char *name,
                       const struct node *node)
{
    bool is_artwork = g_str_has_prefix(node->text, ARTWORK_PREFIX);
    picture->kind = is_artwork ? PICTURE_ARTWORK : PICTURE_FILE;
    picture->path = is_artwork ? name + strlen(ARTWORK_PREFIX) : name;
    picture->place = place_text(reader->arena, node->place);
    if (is_artwork)
        return;
    g_ptr_array_add(reader->inputs, (char *)name);
    if (video_is_named(name)) {
        picture->kind = PICTURE_VIDEO;
        return;
    }
    g_autoptr(GPtrArray) linked = svg_linked_files(name);
    picture->files = arena_allocate(reader->arena, linked->len * sizeof *picture->files);
    picture->file_count = (int)linked->len;
    for (guint i = 0; i < linked->len; i++) {
        picture->files[i] = arena_copy(reader->arena, linked->pdata[i]);
        g_ptr_array_add(reader->inputs, (char *)picture->files[i]);
    }
}

// A stack is not listed, since its parts are.
const struct picture *picture_keep(struct reader *reader, const struct picture *draft,
                                   const char *name, const struct node *glob)
{
    struct picture *picture = arena_allocate(reader->arena, sizeof *picture);
    *picture = *draft;
    if (name)
        name_image(reader, picture, name, glob);
    if (picture->kind != PICTURE_STACK)
        g_ptr_array_add(reader->pictures, picture);
    return picture;
}

static bool read_image(struct reader *reader, const struct node *node, struct picture *picture)
{
    const char *path = path_read(reader, node);
    if (!path)
        return false;
    if (g_str_has_prefix(node->text, ARTWORK_PREFIX)) {
        path = node->text;
        g_auto(GStrv) names = builtin_artwork_names();
        if (!g_strv_contains((const char *const *)names, path)) {
            reader_fail(reader, node, "there is no artwork \"%.80s\"", path);
            return suggest_in_error(reader->error, "", (const char *const *)names);
        }
    } else if (strchr(node->text, '*') && !g_file_test(path, G_FILE_TEST_EXISTS)) {
        return reader_fail(reader, node,
                           "there is no file \"%s\"; among a morph's pictures, a pattern is "
                           "written {glob: \"%.80s\"}",
                           path, node->text);
    }
    name_image(reader, picture, path, node);
    return true;
}

static bool read_video(struct reader *reader, const struct node *node, struct picture *picture)
{
    bool read = video_read(reader, node, picture);
    for (int i = 0; read && i < picture->file_count; i++)
        read = path_is_allowed(reader, node, picture->files[i]);
    return read;
}

static bool font_is_file(const char *font)
{
    static const char *const endings[] = {".ttf", ".otf", ".ttc", ".woff", ".woff2", NULL};
    g_autofree char *lower = g_ascii_strdown(font, -1);
    const char *dot = strrchr(lower, '.');
    return strchr(font, '/') || (dot && g_strv_contains(endings, dot));
}

static bool read_font(struct reader *reader, const struct node *map, struct text *text)
{
    if (!font_is_file(text->family))
        return true;
    reader->key = "font";
    text->font_file = path_read(reader, node_find(map, "font"));
    text->family = TEXT_DEFAULT_FAMILY;
    if (text->font_file)
        g_ptr_array_add(reader->inputs, (char *)text->font_file);
    return text->font_file;
}

// The items of a list as maps of a section. Anything else is a list of one.
static bool expand_items(struct reader *reader, const struct section *section,
                         const struct node *list, GPtrArray *maps)
{
    reader->key = list->key;
    if (list->kind != NODE_LIST) {
        g_ptr_array_add(maps, section_expand(reader->arena, section, list));
        return true;
    }
    if (list->count < 1 || list->count > PICTURE_MAX_PARTS)
        return reader_fail(reader, list, "there must be from 1 to %d items, not %d",
                           PICTURE_MAX_PARTS, list->count);
    for (const struct node *item = list->first; item; item = item->next)
        g_ptr_array_add(maps, section_expand(reader->arena, section, item));
    return true;
}

static bool read_spans(struct reader *reader, const struct node *map, bool optional,
                       struct picture *picture)
{
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    if (!expand_items(reader, &span_section, node_find(map, "spans"), items))
        return false;
    struct text *spans = arena_allocate(reader->arena, items->len * sizeof *spans);
    bool blank = true, emptied = false;
    for (guint i = 0; i < items->len; i++) {
        const struct node *item = map_inherit(reader->arena, items->pdata[i], map, SPAN_STYLE);
        const struct node *words = node_find(item, "text");
        bool skipped = is_emptied(words) && !*words->text;
        struct text span = {0};
        if (!section_read(reader, &span_section,
                          skipped ? with_stand_in(reader->arena, item) : item, NULL, &span) ||
            !read_font(reader, item, &span))
            return false;
        if (span.font_size > 0 && picture->text.font_size == 0)
            return place_fail(node_find(item, "font_size")->key_place, reader->error,
                              "a span can have a \"font_size\" only if its text has one");
        blank = blank && is_blank(words->text);
        emptied = emptied || is_emptied(words);
        if (!skipped)
            spans[picture->text.span_count++] = span;
    }
    picture->text.spans = spans;
    picture->text.string = "";
    picture->kind = blank && emptied && optional ? PICTURE_STACK : PICTURE_TEXT;
    return true;
}

static bool read_stack(struct reader *reader, const struct node *map, struct picture *picture)
{
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    if (!expand_items(reader, &picture_section, node_find(map, "stack"), items))
        return false;
    picture->kind = PICTURE_STACK;
    picture->parts = arena_allocate(reader->arena, items->len * sizeof(const struct picture *));
    for (guint i = 0; i < items->len; i++) {
        const struct node *item = items->pdata[i], *inner = node_find(item, "stack");
        if (inner)
            return place_fail(inner->key_place, reader->error,
                              "a stack can't hold a stack; list its pictures in this one");
        item = map_inherit(reader->arena, item, map, has_words(item) ? TEXT_STYLE " tint" : "tint");
        struct picture part = {0};
        reader->key = "stack";
        if (!picture_draft_read(reader, &picture_section, item, true, &part))
            return false;
        if (!picture_is_empty(&part))
            picture->parts[picture->part_count++] = picture_keep(reader, &part, NULL, NULL);
    }
    return true;
}

bool picture_draft_read(struct reader *reader, const struct section *section,
                        const struct node *map, bool optional, struct picture *draft)
{
    const char *key = reader->key;
    const struct node *image = node_find(map, "image"), *text = node_find(map, "text");
    const struct node *spans = node_find(map, "spans"), *video = node_find(map, "video");
    const struct node *unless = node_find(map, "unless");
    if (unless && (!optional || unless->kind != NODE_TEXT))
        return place_fail(unless->key_place, reader->error,
                          "\"unless\" takes a variable, in a stack, a caption or a picture layer");
    bool emptied = optional && (is_emptied(image) || is_emptied(video) || is_emptied(text) ||
                                (unless && !is_blank(unless->text)));
    if (!section_read(reader, section, emptied ? with_stand_in(reader->arena, map) : map, NULL,
                      draft))
        return false;
    reader->key = key;
    draft->place = place_text(reader->arena, (text ? text : spans ? spans : map)->place);
    draft->text.keeps_indents = reader->version == 1 && !spans && draft->text.font_size == 0;
    draft->trim_given = node_find(map, "trim");
    draft->kind = emptied ? PICTURE_STACK : PICTURE_TEXT;
    if (node_find(map, "stack"))
        return read_stack(reader, map, draft);
    if (text || spans)
        return read_font(reader, map, &draft->text) &&
               (text || read_spans(reader, map, optional, draft));
    if (emptied)
        return true;
    if (video || node_find(map, "glob"))
        return (!video || read_video(reader, video, draft)) && video_finish(reader, map, draft);
    if (image && !node_is(image, "none"))
        return read_image(reader, image, draft) && video_finish(reader, map, draft) &&
               (!draft->trim || draft->kind != PICTURE_VIDEO ||
                reader_fail(reader, image, "this is a video, and \"trim\" is for an SVG"));
    return reader_fail(reader, map,
                       image ? "only a morph's slides can be none"
                             : "a picture needs \"image\" or \"text\"");
}

bool picture_read(struct reader *reader, const struct node *node, const struct picture **picture)
{
    struct picture draft = {0};
    if (!picture_draft_read(reader, &picture_section,
                            section_expand(reader->arena, &picture_section, node), false, &draft))
        return false;
    *picture = picture_keep(reader, &draft, NULL, NULL);
    return true;
}
