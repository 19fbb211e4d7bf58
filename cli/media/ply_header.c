#include "cli/media/ply_header.h"

#include <glib.h>
#include <inttypes.h>

enum { MOST_WORDS = 6, MOST_LINES = 100000 };

#define ROW(NAME, type, old, new) {sizeof(type), old, new},
static const struct {
    size_t size;
    const char *old_name, *new_name;
} types[] = {PLY_TYPES(ROW)};

size_t ply_type_size(enum ply_type type)
{
    return types[type].size;
}

struct words {
    char items[MOST_WORDS][PLY_NAME_SIZE];
    int count;
};

static struct words split(struct line line)
{
    struct words words = {0};
    for (const char *at = line.start; at < line.end && words.count < MOST_WORDS; at++) {
        size_t length = 0;
        for (; at < line.end && !g_ascii_isspace(*at); at++) {
            if (length + 1 < PLY_NAME_SIZE)
                words.items[words.count][length++] = g_ascii_isgraph(*at) ? *at : '?';
        }
        words.count += length > 0;
    }
    return words;
}

static bool is(const char *word, const char *wanted)
{
    return g_ascii_strcasecmp(word, wanted) == 0;
}

bool ply_header_starts(struct intake *intake)
{
    intake->at = intake->line = 0;
    const uint8_t *mark = intake_take(intake, 3);
    intake->at = mark && memcmp(mark, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    struct line line;
    if (intake_line(intake, &line)) {
        struct words words = split(line);
        if (words.count == 1 && is(words.items[0], "ply"))
            return true;
    }
    intake->at = intake->line = 0;
    return false;
}

static bool read_type(const char *word, enum ply_type *type, struct error *error)
{
    for (*type = 0; *type < PLY_TYPE_COUNT; ++*type) {
        if (is(word, types[*type].old_name) || is(word, types[*type].new_name))
            return true;
    }
    return error_set(error, STATUS_BAD_INPUT,
                     "\"%s\" is no PLY type; those are char, uchar, short, ushort, int, uint, "
                     "float and double",
                     word);
}

static bool read_property(const struct words *words, struct ply_header *header, struct error *error)
{
    bool is_list = is(words->items[1], "list");
    if (!header->element_count || words->count < (is_list ? 5 : 3))
        return error_set(error, STATUS_BAD_INPUT,
                         "a property needs a type and a name, and an element before it");
    if (header->property_count == PLY_MOST_PROPERTIES)
        return error_set(error, STATUS_BAD_INPUT, "there may be at most %d properties",
                         PLY_MOST_PROPERTIES);
    struct ply_property *property = &header->properties[header->property_count++];
    if (!read_type(words->items[is_list ? 3 : 1], &property->type, error) ||
        (is_list && !read_type(words->items[2], &property->length_type, error)))
        return false;
    property->is_list = is_list;
    g_strlcpy(property->name, words->items[is_list ? 4 : 2], sizeof property->name);
    struct ply_element *element = &header->elements[header->element_count - 1];
    element->property_count++;
    element->size += ply_type_size(is_list ? property->length_type : property->type);
    element->has_lists |= is_list;
    return true;
}

static bool read_element(const struct words *words, struct ply_header *header, struct error *error)
{
    guint64 count = 0;
    if (!g_ascii_string_to_unsigned(words->items[2], 10, 0, G_MAXUINT64, &count, NULL))
        return error_set(error, STATUS_BAD_INPUT, "\"%s\" is no count of elements",
                         words->items[2]);
    if (header->element_count == PLY_MOST_ELEMENTS)
        return error_set(error, STATUS_BAD_INPUT, "there may be at most %d kinds of element",
                         PLY_MOST_ELEMENTS);
    struct ply_element *element = &header->elements[header->element_count++];
    g_strlcpy(element->name, words->items[1], sizeof element->name);
    element->count = count;
    element->properties = header->properties + header->property_count;
    return true;
}

static bool read_format(const char *word, struct ply_header *header, struct error *error)
{
    static const char *const formats[] = {"ascii", "binary_little_endian", "binary_big_endian"};
    for (header->format = 0; header->format < G_N_ELEMENTS(formats); header->format++) {
        if (is(word, formats[header->format]))
            return true;
    }
    return error_set(error, STATUS_BAD_INPUT,
                     "the format \"%s\" is not ascii, binary_little_endian or binary_big_endian",
                     word);
}

// In text, a number takes a digit and a space at least, but for the file's last.
static bool check_promises(const struct intake *intake, const struct ply_header *header,
                           struct error *error)
{
    bool ascii = header->format == PLY_ASCII;
    uint64_t left = intake->size - intake->at + ascii;
    for (int i = 0; i < header->element_count; i++) {
        const struct ply_element *element = &header->elements[i];
        size_t size = ascii ? 2 * (size_t)element->property_count : element->size;
        if (size && element->count > left / size)
            return error_set(error, STATUS_BAD_INPUT,
                             "the file is cut short: its header promises %" PRIu64
                             " of \"%s\", and there is room for only %" PRIu64,
                             element->count, element->name, left / size);
        left -= element->count * size;
    }
    return true;
}

bool ply_header_read(struct intake *intake, struct ply_header *header, struct error *error)
{
    bool has_format = false, uses_pairs = intake->buffer[intake->at - intake->from - 2] == '\r';
    for (struct line line; intake->line < MOST_LINES && intake_line(intake, &line);) {
        struct words words = split(line);
        const char *first = words.items[0];
        if (is(first, "end_header")) {
            // Where lines end with CR alone, an LF after this one is already data.
            if (*line.end == '\r' && line.end[1] == '\n' && !uses_pairs)
                intake->at--;
            return has_format ? check_promises(intake, header, error)
                              : error_set(error, STATUS_BAD_INPUT, "the header has no \"format\"");
        }
        has_format |= is(first, "format");
        // Programs write remarks under words of their own, besides "comment" and "obj_info".
        bool read = is(first, "format")     ? read_format(words.items[1], header, error)
                    : is(first, "element")  ? read_element(&words, header, error)
                    : is(first, "property") ? read_property(&words, header, error)
                                            : true;
        if (!read)
            return error_prefix(error, "line %" PRIu64 ": ", intake->line);
    }
    return error_set(error, STATUS_BAD_INPUT, "the header has no \"end_header\"");
}

const struct ply_element *ply_header_find(const struct ply_header *header, const char *name)
{
    for (int i = 0; i < header->element_count; i++) {
        if (is(header->elements[i].name, name))
            return &header->elements[i];
    }
    return NULL;
}
