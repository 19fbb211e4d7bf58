// The vertices of a PLY file.
#include "cli/media/decimal.h"
#include "cli/media/ply_header.h"
#include "cli/media/point_formats.h"
#include "gles/base/parallel.h"

#include <glib.h>
#include <inttypes.h>

enum { SLAB = 256 * POINT_BLOCK }; // points that a thread takes at once

struct ply {
    struct point_reading *reading;
    struct ply_header header;
    const struct ply_element *vertices;
    enum role roles[PLY_MOST_PROPERTIES];
    uint64_t start;   // of the vertices
    struct line rest; // of a line of text
};

static inline void copy_reversed(void *to, const uint8_t *from, size_t size)
{
    uint16_t two;
    uint32_t four;
    uint64_t eight;
    if (size == sizeof two) {
        memcpy(&two, from, size);
        memcpy(to, &(uint16_t){GUINT16_SWAP_LE_BE(two)}, size);
    } else if (size == sizeof four) {
        memcpy(&four, from, size);
        memcpy(to, &(uint32_t){GUINT32_SWAP_LE_BE(four)}, size);
    } else {
        memcpy(&eight, from, sizeof eight);
        memcpy(to, &(uint64_t){GUINT64_SWAP_LE_BE(eight)}, sizeof eight);
    }
}

static void gather(const struct ply *ply, enum ply_type type, const uint8_t *bytes, size_t stride,
                   size_t count, double *values)
{
    bool swapped = (ply->header.format == PLY_BIG) != (G_BYTE_ORDER == G_BIG_ENDIAN);
#define GATHER(NAME, c_type, ...)                                                                  \
    case PLY_##NAME:                                                                               \
        for (size_t i = 0; i < count; i++, bytes += stride) {                                      \
            c_type value;                                                                          \
            if (swapped && sizeof value > 1)                                                       \
                copy_reversed(&value, bytes, sizeof value);                                        \
            else                                                                                   \
                memcpy(&value, bytes, sizeof value);                                               \
            values[i] = (double)value;                                                             \
        }                                                                                          \
        break;
    switch (type) {
        PLY_TYPES(GATHER)
    default:
        break;
    }
}

static bool fail_short(const struct intake *intake, struct error *error)
{
    return error_set(error, STATUS_BAD_INPUT, "%s",
                     intake->fault ? intake->fault
                                   : "the file is cut short: it holds fewer points than its header "
                                     "promises");
}

// Where vertices have no lists, and so are all of one size.
static bool take_block(const struct ply *ply, struct intake *intake, size_t count,
                       struct point_block *block, struct error *error)
{
    const struct ply_element *vertices = ply->vertices;
    for (block->count = 0; block->count < count;) {
        size_t run = MIN(count - block->count, INTAKE_MOST / vertices->size);
        const uint8_t *bytes = intake_take(intake, run * vertices->size);
        if (!bytes)
            return fail_short(intake, error);
        for (int i = 0; i < vertices->property_count; i++) {
            enum ply_type type = vertices->properties[i].type;
            if (ply->roles[i] != ROLE_NONE)
                gather(ply, type, bytes, vertices->size, run,
                       block->values[ply->roles[i]] + block->count);
            bytes += ply_type_size(type);
        }
        block->count += run;
    }
    return true;
}

static bool read_slab(void *context, size_t index, struct error *error)
{
    const struct ply *ply = context;
    size_t first = index * SLAB, end = MIN(first + SLAB, ply->vertices->count);
    struct intake intake =
        intake_share(&ply->reading->intake, ply->start + first * ply->vertices->size);
    struct point_block *block = g_new(struct point_block, 1);
    bool read = true;
    for (size_t at = first; read && at < end; at += POINT_BLOCK) {
        read = take_block(ply, &intake, MIN(end - at, POINT_BLOCK), block, error);
        if (read)
            point_sink_store(&ply->reading->sink, block, at);
    }
    g_free(block);
    g_free(intake.buffer);
    return read;
}

static bool read_slabs(struct ply *ply, struct error *error)
{
    struct point_reading *reading = ply->reading;
    size_t count = ply->vertices->count;
    ply->start = reading->intake.at;
    if (!take_block(ply, &reading->intake, MIN(count, POINT_BLOCK), &reading->block, error))
        return false;
    point_sink_plan(&reading->sink, &reading->block);
    return parallel_try(reading->threads, (count + SLAB - 1) / SLAB, read_slab, ply, error);
}

static bool is_blank(char letter)
{
    return letter == ' ' || letter == '\t';
}

static void skip_blanks(struct line *line)
{
    while (line->start < line->end && is_blank(*line->start))
        line->start++;
}

// Text that isn't wanted is not parsed.
static bool take_number(struct ply *ply, enum ply_type type, double *number, struct error *error)
{
    struct intake *intake = &ply->reading->intake;
    if (ply->header.format != PLY_ASCII) {
        const uint8_t *bytes = intake_take(intake, ply_type_size(type));
        if (bytes && number)
            gather(ply, type, bytes, 0, 1, number);
        return bytes || fail_short(intake, error);
    }
    struct line *rest = &ply->rest;
    const char *start = rest->start;
    while (rest->start < rest->end && !is_blank(*rest->start))
        rest->start++;
    const char *end = rest->start;
    skip_blanks(rest);
    if (start == end)
        return error_set(error, STATUS_BAD_INPUT,
                         "line %" PRIu64 " has fewer numbers than the header names", intake->line);
    return !number || decimal_read(start, end, number) ||
           error_set(error, STATUS_BAD_INPUT, "line %" PRIu64 " holds something that is no number",
                     intake->line);
}

static bool skip_list(struct ply *ply, const struct ply_property *list, struct error *error)
{
    double length = 0;
    if (!take_number(ply, list->length_type, &length, error))
        return false;
    if (!(length >= 0 && length <= (double)ply->reading->intake.size))
        return error_set(error, STATUS_BAD_INPUT, "a list of \"%s\" can't have %g items",
                         list->name, length);
    for (uint64_t i = 0; i < (uint64_t)length; i++) {
        if (!take_number(ply, list->type, NULL, error))
            return false;
    }
    return true;
}

// A vertex joins the block, and any other element is passed over.
static bool take_element(struct ply *ply, const struct ply_element *element, struct error *error)
{
    struct intake *intake = &ply->reading->intake;
    struct point_block *block = &ply->reading->block;
    while (ply->header.format == PLY_ASCII && ply->rest.start == ply->rest.end) {
        if (!intake_line(intake, &ply->rest))
            return fail_short(intake, error);
        skip_blanks(&ply->rest);
    }
    for (int i = 0; i < element->property_count; i++) {
        const struct ply_property *property = &element->properties[i];
        bool wanted = element == ply->vertices && ply->roles[i] != ROLE_NONE;
        double *number = wanted ? &block->values[ply->roles[i]][block->count] : NULL;
        if (!(property->is_list ? skip_list(ply, property, error)
                                : take_number(ply, property->type, number, error)))
            return false;
    }
    block->count += element == ply->vertices;
    return ply->rest.start == ply->rest.end ||
           error_set(error, STATUS_BAD_INPUT,
                     "line %" PRIu64 " has more numbers than the header names", intake->line);
}

static bool read_in_turn(struct ply *ply, struct error *error)
{
    struct point_reading *reading = ply->reading;
    size_t count = ply->vertices->count;
    for (size_t at = 0; at < count; at += POINT_BLOCK) {
        for (reading->block.count = 0; reading->block.count < MIN(count - at, POINT_BLOCK);) {
            if (!take_element(ply, ply->vertices, error))
                return false;
        }
        if (at == 0)
            point_sink_plan(&reading->sink, &reading->block);
        point_sink_store(&reading->sink, &reading->block, at);
    }
    return true;
}

static bool reach_vertices(struct ply *ply, struct error *error)
{
    for (const struct ply_element *other = ply->header.elements; other < ply->vertices; other++) {
        for (uint64_t i = 0; other->property_count && i < other->count; i++) {
            if (!take_element(ply, other, error))
                return false;
        }
    }
    return true;
}

static bool assign_roles(struct ply *ply, struct error *error)
{
    struct point_sink *sink = &ply->reading->sink;
    const struct ply_property *properties = ply->vertices->properties;
    int count = ply->vertices->property_count;
    bool linear = false, packed = false;
    for (int i = 0; i < count; i++) {
        const char *name = properties[i].name;
        ply->roles[i] = properties[i].is_list ? ROLE_NONE : role_named(name, strlen(name));
        linear |= ply->roles[i] == ROLE_LINEAR && properties[i].type >= PLY_FLOAT;
        packed |= strcmp(name, "packed_position") == 0;
    }
    if (!point_sink_take_roles(sink, ply->roles, count, linear))
        return error_set(error, STATUS_BAD_INPUT, "%s",
                         packed ? "this is a compressed Gaussian splat; export it as a plain PLY"
                                : "its vertices need the properties x, y and z");
    for (int i = 0; i < count; i++) {
        enum role role = ply->roles[i];
        enum ply_type type = properties[i].type;
        if (role >= ROLE_X && role < ROLE_X + 3)
            sink->precise |= type != PLY_FLOAT || ply->header.format == PLY_ASCII;
        if ((role == ROLE_COLOR || role == ROLE_ALPHA) && type < PLY_FLOAT && !sink->planned)
            sink->spans[role == ROLE_ALPHA] = SPAN_BYTE;
    }
    return true;
}

bool point_ply_read(struct point_reading *reading, struct error *error)
{
    g_autofree struct ply *ply = g_new0(struct ply, 1);
    ply->reading = reading;
    if (!ply_header_read(&reading->intake, &ply->header, error))
        return false;
    if (!(ply->vertices = ply_header_find(&ply->header, "vertex")))
        return error_set(error, STATUS_BAD_INPUT, "the header has no \"element vertex\"");
    if (!assign_roles(ply, error))
        return false;
    if (ply->vertices->count > POINT_FILE_MOST)
        return error_set(error, STATUS_BAD_INPUT, "a file may have at most 2^31 points");
    if (reading->only_probe)
        return true;
    reading->sink.set->count = ply->vertices->count;
    bool regular = ply->header.format != PLY_ASCII && !ply->vertices->has_lists;
    return reach_vertices(ply, error) &&
           point_sink_reserve(&reading->sink, ply->vertices->count, error) &&
           (regular ? read_slabs(ply, error) : read_in_turn(ply, error));
}
