#include "cli/media/tracer.h"

#include "cli/base/warning.h"
#include "cli/media/composition_parts.h"
#include "cli/media/contours_memo.h"
#include "cli/media/contours_seen.h"
#include "cli/media/original.h"
#include "cli/media/pen_strokes.h"
#include "cli/media/penmanship.h"

#include <math.h>

enum {
    LAYOUT_SIDE = 1000,     // as a birth's picture has
    STUDY_PIXELS = 2000000, // of the image in which lines are looked for
    STUDY_MOST_SIDE = 16384,
    MOST_LINES = 50000,
    DARK_LEVEL = 56, // in sRGB; 4% of white's light
};

// Where one drawing lies in the picture.
struct setting {
    double left, top, width, height;
};

static struct view study_view(const struct drawing *drawing)
{
    double scale = fmin(sqrt(STUDY_PIXELS / (drawing->width * drawing->height)),
                        STUDY_MOST_SIDE / fmax(drawing->width, drawing->height));
    double width = fmax(round(drawing->width * scale), 1);
    double height = fmax(round(drawing->height * scale), 1);
    return (struct view){width, height, .width = (int)width, .height = (int)height};
}

static bool has_kind(const GArray *lines, enum contour_kind kind)
{
    for (guint i = 0; i < lines->len; i++) {
        if (g_array_index(lines, struct contour, i).kind == kind)
            return true;
    }
    return false;
}

struct search {
    bool is_read; // in the order of reading, and not in the file's
    bool from_right;
    bool wants_middle;
    bool has_bitmaps;
};

static GArray *search_lines(GArray *all, const struct image *image, struct search search,
                            struct error *error)
{
    if (search.is_read)
        penmanship_start(all, search.from_right);
    GArray *lines = contours_seen(all, image, error);
    if (!lines)
        return NULL;
    // A drawing of strokes alone, such as a signature, has been drawn by a pen already.
    if (!has_kind(lines, CONTOUR_FILL)) {
        // A bitmap is clipped to its own frame.
        if (search.has_bitmaps && !has_kind(lines, CONTOUR_STROKE))
            g_array_remove_range(lines, 0, lines->len);
        return lines;
    }
    if (search.wants_middle) {
        g_autoptr(GArray) edges = lines;
        lines = pen_strokes_find(image);
        if (search.has_bitmaps)
            contours_keep_within(lines, edges);
        penmanship_start(lines, search.from_right);
    }
    if (search.is_read && lines->len <= MOST_LINES)
        penmanship_sort(lines, search.from_right);
    return lines;
}

static GArray *recall_lines(struct memo *memo, GArray *all, const struct image *image,
                            struct search search, struct error *error)
{
    g_autofree char *method = g_strdup_printf("%d%d%d%d", search.is_read, search.from_right,
                                              search.wants_middle, search.has_bitmaps);
    g_autofree char *key = contours_memo_key(all, image, method);
    GArray *lines = contours_memo_recall(memo, key);
    if (!lines && (lines = search_lines(all, image, search, error)))
        contours_memo_keep(memo, key, lines);
    return lines;
}

static GArray *find_lines(struct memo *memo, struct drawing *drawing, const struct picture *picture,
                          const struct route *route, struct error *error)
{
    struct view view = study_view(drawing);
    bool is_text = picture->kind == PICTURE_TEXT, has_bitmaps = false;
    g_autoptr(GArray) all = contours_create();
    struct image image;
    if (!contours_read(drawing, view, all, &has_bitmaps, error) ||
        !drawing_render(drawing, view, &image, error))
        return NULL;
    struct search search = {
        .is_read = route->order == ROUTE_READING,
        .from_right = is_text && text_direction(&picture->text) == PANGO_DIRECTION_RTL,
        .wants_middle = route->trace == TRACE_MIDDLE || (route->trace == TRACE_LETTERS && is_text),
        .has_bitmaps = has_bitmaps,
    };
    g_autoptr(GArray) lines = memo ? recall_lines(memo, all, &image, search, error)
                                   : search_lines(all, &image, search, error);
    image_clear(&image);
    if (!lines)
        return NULL;
    const char *bitmaps = is_text ? "colour emoji" : "bitmaps or masks";
    if (lines->len == 0) {
        error_set(error, STATUS_BAD_INPUT, "it has no outlines to use as a path%s%s",
                  has_bitmaps ? ", only " : "", has_bitmaps ? bitmaps : "");
        return NULL;
    }
    if (has_bitmaps)
        warn("%s: the path leaves out the edges of %s, which have no outlines", picture->place,
             bitmaps);
    if (lines->len > MOST_LINES) {
        error_set(error, STATUS_BAD_INPUT, "it has %u separate lines, and a path may have %d",
                  lines->len, MOST_LINES);
        return NULL;
    }
    return g_steal_pointer(&lines);
}

static bool add_drawing(GArray *pieces, struct picture_cache *cache, struct drawing *drawing,
                        const struct picture *picture, const struct route *route,
                        struct setting setting, struct error *error)
{
    g_autoptr(GArray) lines = find_lines(picture_cache_memo(cache), drawing, picture, route, error);
    if (!lines)
        return picture_blame(picture, error);
    struct view view = study_view(drawing);
    double across = setting.width / view.width, down = setting.height / view.height;
    for (guint i = 0; i < lines->len; i++) {
        const struct contour *line = &g_array_index(lines, struct contour, i);
        for (guint k = 1; k < line->spots->len; k++) {
            struct spot a = SPOT(line, k - 1), b = SPOT(line, k);
            struct traced_piece piece = {{setting.left + a.x * across, setting.top + a.y * down},
                                         {setting.left + b.x * across, setting.top + b.y * down},
                                         {b.color[0], b.color[1], b.color[2], 255}};
            g_array_append_val(pieces, piece);
        }
    }
    return pieces->len <= TRACING_MAX_PIECES || contours_refuse_as_too_many(error) ||
           picture_blame(picture, error);
}

// A setting without a width takes the drawing's own shape. The cache's drawing won't do, since
// this one loses its filters.
static bool add_picture(GArray *pieces, struct picture_cache *cache, const struct picture *picture,
                        const struct route *route, struct setting *setting, struct error *error)
{
    struct original original = {0};
    if (picture->kind != PICTURE_VIDEO &&
        !original_open(picture, picture_cache_fonts(cache), 1, &original, error)) {
        original_close(&original);
        return error_prefix(error, "%s: ", picture->place);
    }
    struct drawing *drawing = original.drawing;
    if (drawing && picture->kind != PICTURE_TEXT)
        svg_drop_filters(drawing);
    if (drawing && setting->width == 0) {
        double scale = LAYOUT_SIDE / fmax(drawing->width, drawing->height);
        *setting = (struct setting){0, 0, drawing->width * scale, drawing->height * scale};
    }
    bool added = drawing ? add_drawing(pieces, cache, drawing, picture, route, *setting, error)
                         : error_set(error, STATUS_BAD_INPUT,
                                     "it is made of pixels, and has no outlines; a path is an SVG "
                                     "file or a text") ||
                               picture_blame(picture, error);
    original_close(&original);
    return added;
}

static bool add_composed(GArray *pieces, struct picture_cache *cache, const struct route *route,
                         struct setting *whole, struct error *error)
{
    struct room room = {LAYOUT_SIDE, LAYOUT_SIDE, FIT_CONTAIN, .unit = LAYOUT_SIDE};
    struct composition *composition = composition_create(cache, route->picture, room, error);
    if (!composition)
        return false;
    bool is_stack = route->picture->kind == PICTURE_STACK, added = true;
    *whole = (struct setting){0, 0, composition->whole.body.width, composition->whole.body.height};
    for (int i = 0; added && i < (is_stack ? composition->part_count : 1); i++) {
        const struct part *part = is_stack ? &composition->parts[i] : &composition->whole;
        struct setting setting = {part->body.left, part->body.top, part->view.full_width,
                                  part->view.full_height};
        added = part->lettering ? add_drawing(pieces, cache, part->lettering, part->picture, route,
                                              setting, error)
                                : add_picture(pieces, cache, part->picture, route, &setting, error);
    }
    composition_destroy(composition);
    return added &&
           (pieces->len > 0 ||
            error_set(error, STATUS_BAD_INPUT,
                      "all of the stack is empty, so it has no outlines to use as a path") ||
            picture_blame(route->picture, error));
}

static void warn_if_dark(const GArray *pieces, const struct picture *picture)
{
    double dark = 0, whole = 0;
    for (guint i = 0; i < pieces->len; i++) {
        const struct traced_piece *piece = &g_array_index(pieces, struct traced_piece, i);
        double length = hypot(piece->to[0] - piece->from[0], piece->to[1] - piece->from[1]);
        whole += length;
        if (MAX(MAX(piece->color[0], piece->color[1]), piece->color[2]) < DARK_LEVEL)
            dark += length;
    }
    if (dark >= 0.01 * whole)
        warn("%s: %.0f%% of the path is black or nearly so, and adds no light; leave out "
             "\"colored\", or use \"blend: mix\" on a light background",
             picture->place, 100 * dark / whole);
}

bool tracer_load(struct picture_cache *cache, const struct route *route, struct tracing *tracing,
                 struct error *error)
{
    g_autoptr(GArray) pieces = g_array_new(false, false, sizeof(struct traced_piece));
    struct setting whole = {0};
    if (!(picture_is_composed(route->picture)
              ? add_composed(pieces, cache, route, &whole, error)
              : add_picture(pieces, cache, route->picture, route, &whole, error)))
        return false;
    if (route->adds_color)
        warn_if_dark(pieces, route->picture);
    *tracing = (struct tracing){whole.width, whole.height, .count = pieces->len};
    tracing->pieces = g_array_steal(pieces, NULL);
    return true;
}

bool tracer_check(struct picture_cache *cache, const struct scene *scene, struct error *error)
{
    for (int i = 0; i < 2 * scene->layer_count; i++) {
        const struct emitter *emitter = &scene->layers[i / 2].emitter;
        const struct route *route = i % 2 ? &emitter->follow.route : &emitter->birth.route;
        struct tracing tracing = {0};
        if (route->picture && !tracer_load(cache, route, &tracing, error))
            return false;
        g_free(tracing.pieces);
    }
    return true;
}
