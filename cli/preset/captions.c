// A slide's caption: as written, from its file's name, or from its row in a CSV file.
#include "cli/base/csv_table.h"
#include "cli/base/warning.h"
#include "cli/preset/document.h"
#include "cli/preset/picture_keys.h"

#include <string.h>

static bool gives_words(const char *key)
{
    static const char *const keys[] = {"text",  "spans", "stack",  "image",
                                       "video", "from",  "column", NULL};
    return g_strv_contains(keys, key);
}

// The slide's own keys, and then the morph's. Words are taken whole from one or the other.
static struct node *merge(struct arena *arena, const struct node *own, const struct node *common)
{
    struct node *map =
        map_inherit(arena, section_expand(arena, &caption_section, own ? own : common), NULL, "");
    bool has_words = false;
    for (const struct node *entry = map->first; entry; entry = entry->next)
        has_words = has_words || gives_words(entry->key);
    common = own && common ? section_expand(arena, &caption_section, common) : NULL;
    for (const struct node *entry = common ? common->first : NULL; entry; entry = entry->next) {
        if (!has_words || !gives_words(entry->key))
            map = map_inherit(arena, map, common, entry->key);
    }
    return map;
}

// A caption may be left empty, whether or not by a variable.
static void allow_no_text(struct arena *arena, struct node *map)
{
    if (!node_find(map, "text") && !node_find(map, "spans") && !node_find(map, "stack") &&
        !node_find(map, "image") && !node_find(map, "video")) {
        node_append(map, node_create(arena, NODE_TEXT, map->place));
        map->last->key = "text";
        map->last->text = "";
    }
    struct node *text = node_find(map, "text");
    if (text && !text->written)
        text->written = text->text;
}

// As keys of the map, so that a stack hands them on. Words that are set off in another way need no
// plate.
static struct node *with_defaults(struct reader *reader, struct node *map)
{
    const struct node *defaults =
        document_parse_value(reader->arena, caption_section.defaults, "a default", reader->error);
    if (node_find(map, "image") || node_find(map, "video"))
        return map;
    if (!node_find(map, "outline") && !node_find(map, "drop_shadow"))
        map = map_inherit(reader->arena, map, defaults, "plate");
    return map_inherit(reader->arena, map, defaults,
                       node_find(map, "height") ? "weight" : "font_size weight");
}

// Without its folder, in one letter case and one way of writing accents.
static char *file_key(const char *path)
{
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *folded = g_utf8_casefold(g_strstrip(name), -1);
    return g_utf8_normalize(folded, -1, G_NORMALIZE_NFC);
}

static void index_rows(struct arena *arena, const struct csv_table *table, int column,
                       GHashTable *captions)
{
    for (const struct table_row *row = table->rows; row < table->rows + table->row_count; row++) {
        char *caption = arena_copy(arena, column < row->count ? table_row_cell(row, column) : "");
        const char *cell = row->cells;
        for (int i = 0; i < row->count; i++, cell += strlen(cell) + 1) {
            if (i != column && *cell)
                g_hash_table_insert(captions, file_key(cell), caption);
        }
    }
}

static bool read_table(struct reader *reader, struct captioner *captioner)
{
    const struct node *from = captioner->from;
    const char *path = path_read(reader, from), *name = captioner->draft.column;
    if (!path)
        return false;
    if (strcmp(path, "-") == 0)
        return reader_fail(reader, from, "captions are read from a file, not from standard input");
    struct csv_table *table = csv_table_read(path, reader->error);
    int column = -1;
    bool read = table && csv_table_find_column(table, name, &column, reader->error) &&
                (column >= 0 || error_set(reader->error, STATUS_BAD_INPUT,
                                          "%s has no column \"%.80s\"", path, name));
    if (read) {
        captioner->table = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        index_rows(reader->arena, table, column, captioner->table);
        g_ptr_array_add(reader->inputs, (char *)path);
    }
    if (table)
        csv_table_destroy(table);
    return read || reader_blame(reader, from);
}

bool captioner_read(struct reader *reader, const struct node *own, const struct node *common,
                    struct captioner *captioner)
{
    if (!own && !common)
        return true;
    struct caption_draft *draft = &captioner->draft;
    struct node *merged = merge(reader->arena, own, common);
    allow_no_text(reader->arena, merged);
    merged = with_defaults(reader, merged);
    const struct key *anchor = section_find(&caption_section, "anchor");
    const struct node *anchored = node_find(merged, "anchor"), *from = node_find(merged, "from");
    reader->key = "anchor";
    if (anchored && !field_read(reader, anchor, anchored, &draft->framing.anchor))
        return false;
    reader->key = "caption";
    if (!picture_draft_read(reader, &caption_section,
                            map_align(reader->arena, merged, draft->framing.anchor), true,
                            &draft->picture))
        return false;
    draft->framing.scale[0] = draft->framing.scale[1] = 1;
    if (!picture_is_empty(&draft->picture))
        captioner->fixed = picture_keep(reader, &draft->picture, NULL, NULL);
    if (!from || node_is(from, ""))
        return true;
    reader->key = "from";
    if (!node_find(merged, "text"))
        return reader_fail(reader, from, "this gives a plain text, so it goes only with \"text\"");
    captioner->from = from;
    return node_is(from, "name") || read_table(reader, captioner);
}

void captioner_clear(struct captioner *captioner)
{
    g_clear_pointer(&captioner->table, g_hash_table_unref);
}

static void drop_ending(char *name)
{
    char *dot = strrchr(name, '.');
    if (dot && dot > name)
        *dot = 0;
}

// "03_First_dance.jpg" is "First dance". A number that only sets the order is told by a leading
// zero or by what follows it, so "25 years" keeps its own.
static const char *caption_from_name(struct arena *arena, const char *path)
{
    char *name = arena_adopt(arena, g_filename_display_basename(path));
    drop_ending(name);
    size_t digits = strspn(name, "0123456789"), marks = strspn(name + digits, " ._-");
    bool is_order = digits > 0 && digits <= 3 && marks > 0 &&
                    !g_ascii_isdigit(name[digits + marks]) &&
                    (*name == '0' || marks > 1 || name[digits] != ' ');
    return g_strdelimit(name + (is_order ? digits + marks : 0), "_", ' ');
}

static const char *caption_from_table(const struct captioner *captioner, const char *path)
{
    g_autofree char *key = file_key(path);
    const char *caption = g_hash_table_lookup(captioner->table, key);
    drop_ending(key);
    caption = caption ? caption : g_hash_table_lookup(captioner->table, key);
    if (!caption && !captioner->fixed)
        warn("%s has no row for %s, which gets no caption", captioner->from->text, path);
    return caption;
}

struct caption captioner_caption(struct reader *reader, const struct captioner *captioner,
                                 const struct picture *picture)
{
    struct caption caption = {captioner->fixed, captioner->draft.framing};
    if (!captioner->from || !picture->path)
        return caption;
    const char *words = captioner->table ? caption_from_table(captioner, picture->path)
                                         : caption_from_name(reader->arena, picture->path);
    if (words && words[strspn(words, " \t\r\n")]) {
        struct picture text = captioner->draft.picture;
        text.kind = PICTURE_TEXT;
        text.text.string = words;
        text.place = arena_adopt(
            reader->arena, g_strdup_printf("%s: the caption of %s", text.place, picture->path));
        caption.picture = picture_keep(reader, &text, NULL, NULL);
    }
    return caption;
}
