// Neither librsvg nor a Cairo surface hands paths back. But drawn to Cairo's SVG surface, any
// drawing comes out as M, L, C and Z under matrices, which Cairo can then flatten.
#include "cli/media/contours.h"

#include "cli/media/svg_tree.h"

#include <cairo-svg.h>
#include <libxml/parser.h>
#include <math.h>

#define TOLERANCE 0.02      // pixels
#define MOST_HOLE_TESTS 4e8 // subpaths times data; past it, a hole has the colour that it shows
#define FARTHEST 4e6        // Cairo's coordinates have 24 bits before the point

enum { MOST_SPOTS = 5 * TRACING_MAX_PIECES, MOST_DEPTH = 1024, MOST_PATTERN_DEPTH = 8 };

struct reading {
    GHashTable *by_id;
    GHashTable *clips; // those that have been read, each with its matrix
    cairo_t *scratch;
    GArray *contours;
    size_t spots;
    bool has_bitmaps;
};

static void contour_clear(void *contour)
{
    g_clear_pointer(&((struct contour *)contour)->spots, g_array_unref);
}

GArray *contours_create(void)
{
    GArray *contours = g_array_new(false, false, sizeof(struct contour));
    g_array_set_clear_func(contours, contour_clear);
    return contours;
}

double spot_distance(struct spot a, struct spot b)
{
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

void contour_extend(struct contour *contour, struct spot spot)
{
    if (!contour->spots)
        contour->spots = g_array_new(false, false, sizeof spot);
    guint count = contour->spots->len;
    if (count == 0 || spot_distance(SPOT(contour, count - 1), spot) > 1e-6)
        g_array_append_val(contour->spots, spot);
}

double contour_length(const struct contour *contour)
{
    double length = 0;
    for (guint i = 1; i < contour->spots->len; i++)
        length += spot_distance(SPOT(contour, i - 1), SPOT(contour, i));
    return length;
}

bool contours_refuse_as_too_many(struct error *error)
{
    return error_set(error, STATUS_BAD_INPUT,
                     "its outlines are too intricate for a path, which may have %d straight "
                     "pieces; simplify the drawing, or use it as a \"picture\"",
                     TRACING_MAX_PIECES);
}

// Skips whatever stands between the numbers.
static const char *read_numbers(const char *text, double *numbers, int count)
{
    for (int i = 0; i < count; i++) {
        char *end = NULL;
        numbers[i] = g_ascii_strtod(text + strcspn(text, "-.0123456789"), &end);
        text = end;
    }
    return text;
}

// Cairo writes it in `style` up to version 1.16, and as an attribute since. Free it with g_free.
static char *property_of(const xmlNode *element, const char *name)
{
    g_autofree char *style = svg_get(element, "style");
    g_auto(GStrv) rules = g_strsplit(style ? style : "", ";", 0);
    for (char **rule = rules; *rule; rule++) {
        if (g_str_has_prefix(g_strstrip(*rule), name) && (*rule)[strlen(name)] == ':')
            return g_strchug(g_strdup(*rule + strlen(name) + 1));
    }
    return svg_get(element, name);
}

static double number_of(const xmlNode *element, const char *name, double usual)
{
    g_autofree char *text = property_of(element, name);
    return text ? g_ascii_strtod(text, NULL) : usual;
}

static void end_contour(struct reading *reading, struct contour *contour)
{
    if (!contour->spots)
        return;
    if (contour->kind != CONTOUR_STROKE || contour->is_closed)
        contour_extend(contour, SPOT(contour, 0));
    guint count = contour->spots->len;
    contour->is_closed = spot_distance(SPOT(contour, 0), SPOT(contour, count - 1)) <= 1e-6;
    reading->spots += count;
    if (count > 1)
        g_array_append_val(reading->contours, *contour);
    else
        contour_clear(contour);
    contour->spots = NULL;
    contour->is_closed = false;
}

static void build_path(cairo_t *cairo, const char *data, const cairo_matrix_t *matrix)
{
    cairo_new_path(cairo);
    while (*(data += strcspn(data, "MLCZ"))) {
        char command = *data++;
        int count = command == 'C' ? 6 : command == 'Z' ? 0 : 2;
        double n[6] = {0};
        data = read_numbers(data, n, count);
        for (int i = 0; i < count; i += 2)
            cairo_matrix_transform_point(matrix, &n[i], &n[i + 1]);
        for (int i = 0; i < count; i++)
            n[i] = CLAMP(n[i], -FARTHEST, FARTHEST);
        if (command == 'M')
            cairo_move_to(cairo, n[0], n[1]);
        else if (command == 'L')
            cairo_line_to(cairo, n[0], n[1]);
        else if (command == 'C')
            cairo_curve_to(cairo, n[0], n[1], n[2], n[3], n[4], n[5]);
        else
            cairo_close_path(cairo);
    }
}

double contour_area(const struct contour *contour)
{
    double twice = 0;
    for (guint i = 1; i < contour->spots->len; i++)
        twice += SPOT(contour, i - 1).x * SPOT(contour, i).y -
                 SPOT(contour, i).x * SPOT(contour, i - 1).y;
    return twice / 2;
}

// How often it goes round a spot, with the sign of its area.
static int winding(const struct contour *contour, struct spot at)
{
    int turns = 0;
    for (guint i = 1; i < contour->spots->len; i++) {
        struct spot a = SPOT(contour, i - 1), b = SPOT(contour, i);
        if ((a.y <= at.y) == (b.y <= at.y))
            continue;
        double side = (b.x - a.x) * (at.y - a.y) - (at.x - a.x) * (b.y - a.y);
        turns += b.y > a.y ? side > 0 : -(side < 0);
    }
    return turns;
}

// Among the subpaths of one shape.
static void mark_holes(struct contour *parts, guint count, bool is_even_odd)
{
    for (guint i = 0; i < count; i++) {
        int inside = contour_area(&parts[i]) < 0 ? -1 : 1;
        for (guint k = 0; k < count; k++)
            inside += k == i ? 0 : winding(&parts[k], SPOT(&parts[i], 0));
        parts[i].is_hole = (is_even_odd ? inside % 2 : inside) == 0;
    }
}

static void add_path(struct reading *reading, const xmlNode *element, const cairo_matrix_t *matrix,
                     struct contour contour)
{
    // What fills the whole page, or a whole clip, comes as a rectangle at the origin.
    g_autofree char *data = svg_get(element, "d");
    if (!data) {
        int width = (int)number_of(element, "width", 0),
            height = (int)number_of(element, "height", 0);
        data = g_strdup_printf("M 0 0 L %d 0 L %d %d L 0 %d Z", width, width, height, height);
    }
    build_path(reading->scratch, data, matrix);
    guint first = reading->contours->len;
    cairo_path_t *path = cairo_copy_path_flat(reading->scratch);
    for (int i = 0; i < path->num_data; i += path->data[i].header.length) {
        const cairo_path_data_t *item = &path->data[i];
        contour.is_closed = item->header.type == CAIRO_PATH_CLOSE_PATH;
        if (item->header.type != CAIRO_PATH_LINE_TO)
            end_contour(reading, &contour);
        if (item->header.type != CAIRO_PATH_CLOSE_PATH)
            contour_extend(&contour, (struct spot){.x = item[1].point.x, .y = item[1].point.y});
    }
    end_contour(reading, &contour);
    guint count = reading->contours->len - first;
    if (contour.kind != CONTOUR_STROKE && !contour.color[3] && count > 1 &&
        (double)count * path->num_data < MOST_HOLE_TESTS) {
        g_autofree char *rule =
            property_of(element, contour.kind == CONTOUR_CLIP ? "clip-rule" : "fill-rule");
        mark_holes(&g_array_index(reading->contours, struct contour, first), count,
                   !g_strcmp0(rule, "evenodd"));
    }
    cairo_path_destroy(path);
}

// From "#id" or "url(#id)"; or NULL.
static const xmlNode *find_target(const struct reading *reading, const char *reference)
{
    const char *id = reference ? strchr(reference, '#') : NULL;
    g_autofree char *name = id ? g_strndup(id + 1, strcspn(id + 1, ")")) : NULL;
    return name ? g_hash_table_lookup(reading->by_id, name) : NULL;
}

static bool holds_bitmap(const struct reading *reading, const xmlNode *element, int depth)
{
    if (!element || element->type != XML_ELEMENT_NODE || depth > MOST_PATTERN_DEPTH)
        return false;
    if (svg_is(element, "image"))
        return true;
    g_autofree char *link = svg_link(element) ? svg_text((const xmlNode *)svg_link(element))
                                              : property_of(element, "fill");
    return holds_bitmap(reading, find_target(reading, link), depth + 1) ||
           holds_bitmap(reading, xmlFirstElementChild((xmlNode *)element), depth + 1);
}

static void add_painted(struct reading *reading, const xmlNode *element,
                        const cairo_matrix_t *matrix, enum contour_kind kind)
{
    bool is_stroke = kind == CONTOUR_STROKE;
    g_autofree char *paint = property_of(element, is_stroke ? "stroke" : "fill");
    if (paint ? g_str_equal(paint, "none") : is_stroke)
        return;
    double scale = sqrt(fabs(matrix->xx * matrix->yy - matrix->xy * matrix->yx));
    struct contour contour = {.kind = kind, .width = number_of(element, "stroke-width", 1) * scale};
    if (paint && g_str_has_prefix(paint, "rgb") &&
        number_of(element, is_stroke ? "stroke-opacity" : "fill-opacity", 1) == 1) {
        double percents[3];
        read_numbers(paint, percents, 3);
        for (int c = 0; c < 3; c++)
            contour.color[c] = (uint8_t)lround(CLAMP(percents[c], 0, 100) * 2.55);
        contour.color[3] = 255;
    }
    guint before = reading->contours->len;
    add_path(reading, element, matrix, contour);
    // A rectangle that is filled with a bitmap is only its frame.
    if (reading->contours->len == before + 1 &&
        g_array_index(reading->contours, struct contour, before).spots->len == 5 &&
        holds_bitmap(reading, find_target(reading, paint), 0)) {
        reading->has_bitmaps = true;
        g_array_set_size(reading->contours, before);
    }
}

static void read_element(struct reading *reading, const xmlNode *element, cairo_matrix_t matrix,
                         bool is_clip, int depth);

static void read_children(struct reading *reading, const xmlNode *parent, cairo_matrix_t matrix,
                          bool is_clip, int depth)
{
    for (const xmlNode *child = parent->children; child; child = child->next) {
        if (child->type == XML_ELEMENT_NODE && !svg_is(child, "defs"))
            read_element(reading, child, matrix, is_clip, depth + 1);
    }
}

static void read_element(struct reading *reading, const xmlNode *element, cairo_matrix_t matrix,
                         bool is_clip, int depth)
{
    if (depth > MOST_DEPTH || reading->spots > MOST_SPOTS)
        return;
    g_autofree char *transform = svg_get(element, "transform");
    double n[6] = {1, 0, 0, 1, 0, 0};
    if (transform)
        read_numbers(transform, n, 6);
    cairo_matrix_multiply(&matrix, &(cairo_matrix_t){n[0], n[1], n[2], n[3], n[4], n[5]}, &matrix);

    g_autofree char *clip_name = svg_get(element, "clip-path");
    const xmlNode *clip = find_target(reading, clip_name);
    if (clip && g_hash_table_add(reading->clips, g_strdup_printf("%s %a %a %a", clip_name,
                                                                 matrix.xx, matrix.x0, matrix.y0)))
        read_children(reading, clip, matrix, true, depth);

    g_autofree char *mask_name = svg_get(element, "mask");
    if (find_target(reading, mask_name))
        read_children(reading, find_target(reading, mask_name), matrix, true, depth);

    if (svg_is(element, "path") && is_clip) {
        add_path(reading, element, &matrix, (struct contour){.kind = CONTOUR_CLIP});
    } else if (svg_is(element, "path") || (svg_is(element, "rect") && !is_clip)) {
        add_painted(reading, element, &matrix, CONTOUR_FILL);
        add_painted(reading, element, &matrix, CONTOUR_STROKE);
    } else if (svg_is(element, "use") && svg_link(element)) {
        g_autofree char *link = svg_text((const xmlNode *)svg_link(element));
        const xmlNode *target = find_target(reading, link);
        cairo_matrix_translate(&matrix, number_of(element, "x", 0), number_of(element, "y", 0));
        if (target)
            read_element(reading, target, matrix, is_clip, depth + 1);
    } else {
        reading->has_bitmaps |= svg_is(element, "image");
        read_children(reading, element, matrix, is_clip, depth);
    }
}

static cairo_status_t append_bytes(void *text, const unsigned char *bytes, unsigned count)
{
    if (((GString *)text)->len > SVG_MAX_BYTES)
        return CAIRO_STATUS_WRITE_ERROR;
    g_string_append_len(text, (const char *)bytes, count);
    return CAIRO_STATUS_SUCCESS;
}

static bool write_plainly(struct drawing *drawing, struct view view, GString *text,
                          struct error *error)
{
    cairo_surface_t *surface =
        cairo_svg_surface_create_for_stream(append_bytes, text, view.width, view.height);
    cairo_svg_surface_restrict_to_version(surface, CAIRO_SVG_VERSION_1_2);
    cairo_t *cairo = cairo_create(surface);
    cairo_scale(cairo, view.full_width / drawing->width, view.full_height / drawing->height);
    bool painted = drawing->paint(drawing, cairo, error);
    cairo_destroy(cairo);
    cairo_surface_finish(surface);
    cairo_status_t status = cairo_surface_status(surface);
    cairo_surface_destroy(surface);
    if (status == CAIRO_STATUS_WRITE_ERROR)
        return contours_refuse_as_too_many(error);
    return painted && (!status || error_set(error, STATUS_BAD_INPUT, "can't be traced: %s",
                                            cairo_status_to_string(status)));
}

bool contours_read(struct drawing *drawing, struct view view, GArray *contours, bool *has_bitmaps,
                   struct error *error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    if (!write_plainly(drawing, view, text, error))
        return false;
    struct svg_tree tree = {.document = xmlReadMemory(text->str, (int)text->len, NULL, NULL,
                                                      XML_PARSE_NONET | XML_PARSE_HUGE)};
    if (!tree.document)
        return error_out_of_memory(error);
    g_autoptr(GHashTable) by_id = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) clips = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (xmlNode *element = NULL; (element = svg_tree_next(&tree, element));) {
        char *id = svg_get(element, "id");
        if (id)
            g_hash_table_insert(by_id, id, element);
    }

    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A8, 1, 1);
    struct reading reading = {by_id, clips, cairo_create(surface), .contours = contours};
    cairo_set_tolerance(reading.scratch, TOLERANCE);
    read_children(&reading, xmlDocGetRootElement(tree.document), (cairo_matrix_t){.xx = 1, .yy = 1},
                  false, 0);
    cairo_destroy(reading.scratch);
    cairo_surface_destroy(surface);
    svg_tree_clear(&tree);
    *has_bitmaps = reading.has_bitmaps;
    return reading.spots <= MOST_SPOTS || contours_refuse_as_too_many(error);
}
