#include "cli/media/model/ply_mend.h"

#include "cli/media/ply_header.h"

struct walk {
    const uint8_t *at, *end;
    int format;
};

// A list's length, or any other value, which then means nothing. False at the end.
static bool take(struct walk *walk, enum ply_type type, uint64_t *length)
{
    *length = 0;
    if (walk->format == PLY_ASCII) {
        while (walk->at < walk->end && *walk->at <= ' ')
            walk->at++;
        const uint8_t *start = walk->at;
        for (; walk->at<walk->end && * walk->at> ' '; walk->at++)
            *length = MIN(*length, UINT32_MAX) * 10 + (uint8_t)(*walk->at - '0');
        return walk->at > start;
    }
    size_t size = ply_type_size(type);
    if (size > (size_t)(walk->end - walk->at))
        return false;
    for (size_t i = 0; i < size; i++)
        *length = *length << 8 | walk->at[walk->format == PLY_BIG ? i : size - 1 - i];
    walk->at += size;
    return true;
}

static bool holds(struct walk *walk, const struct ply_element *element)
{
    for (uint64_t i = 0; element->property_count && i < element->count; i++) {
        for (int j = 0; j < element->property_count; j++) {
            const struct ply_property *property = &element->properties[j];
            uint64_t length = 1, ignored;
            if (property->is_list && !take(walk, property->length_type, &length))
                return false;
            for (; length > 0; length--) {
                if (!take(walk, property->type, &ignored))
                    return false;
            }
        }
    }
    return true;
}

GBytes *ply_mend(const char *path, GBytes *bytes, struct error *error)
{
    struct intake intake;
    struct ply_header *header = g_new0(struct ply_header, 1);
    size_t size = 0;
    const uint8_t *data = g_bytes_get_data(bytes, &size);
    bool whole = intake_open(&intake, path, error) && ply_header_starts(&intake) &&
                 ply_header_read(&intake, header, error) && intake.at < size;
    size_t start = whole ? intake.at : size;
    intake_close(&intake);
    struct walk walk = {data + start, data + size, header->format};
    for (int i = 0; whole && i < header->element_count; i++)
        whole = holds(&walk, &header->elements[i]);
    g_free(header);
    if (!whole) {
        error_set(error, STATUS_BAD_INPUT, "the file is cut short, or damaged");
        return NULL;
    }
    if (walk.format == PLY_ASCII || data[start] != '\n' || data[start - 2] == '\r')
        return g_bytes_ref(bytes);
    // assimp would take that first byte for the rest of a CR LF, so it is given one.
    GString *mended = g_string_new_len((const char *)data, (gssize)size);
    return g_string_free_to_bytes(g_string_insert_c(mended, (gssize)start - 1, '\r'));
}
