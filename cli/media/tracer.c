#include "cli/media/tracer.h"

#include "cli/base/warning.h"
#include "cli/media/composition_parts.h"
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

static GArray *find_lines(struct drawing *drawing, const struct picture *picture,
                          const struct route *route, struct error *error)
{
    struct view view = study_view(drawing);
    bool from_right =
        picture->kind == PICTURE_TEXT && text_direction(&picture->text) == PANGO_DIRECTION_RTL;
    bool has_bitmaps = false;
    g_autoptr(GArray) all = contours_create();
    struct image image;
    if (!contours_read(drawing, view, all, &has_bitmaps, error) ||
        !drawing_render(drawing, view, &image, error))
        return NULL;
    if (route->order == ROUTE_READING)
        penmanship_start(all, from_right);
    g_autoptr(GArray) lines = contours_seen(all, &image, error);
    // A drawing of strokes alone, such as a signature, has been drawn by a pen already.
    bool is_filled = lines && has_kind(lines, CONTOUR_FILL);
    if (is_filled && (route->trace == TRACE_MIDDLE ||
                      (route->trace == TRACE_LETTERS && picture->kind == PICTURE_TEXT))) {
        g_autoptr(GArray) edges = lines;
        lines = pen_strokes_find(&image);
        if (has_bitmaps)
            contours_keep_within(lines, edges);
        penmanship_start(lines, from_right);
    }
    image_clear(&image);
    if (!lines)
        return NULL;
    const char *bitmaps = picture->kind == PICTURE_TEXT ? "colour emoji" : "bitmaps or masks";
    // A bitmap is clipped to its own frame.
    if (lines->len == 0 || (has_bitmaps && !is_filled && !has_kind(lines, CONTOUR_STROKE))) {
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
    if (is_filled && route->order == ROUTE_READING)
        penmanship_sort(lines, from_right);
    return g_steal_pointer(&lines);
}

static bool add_drawing(GArray *pieces, struct drawing *drawing, const struct picture *picture,
                        const struct route *route, struct setting setting, struct error *error)
{
    g_autoptr(GArray) lines = find_lines(drawing, picture, route, error);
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
    bool added = drawing ? add_drawing(pieces, drawing, picture, route, *setting, error)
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
        added = part->lettering
                    ? add_drawing(pieces, part->lettering, part->picture, route, setting, error)
                    : add_picture(pieces, cache, part->picture, route, &setting, error);
    }
    composition_destroy(composition);
    return added &&
           (pieces->len > 0 ||
            error_set(error, STATUS_BAD_INPUT,
                      "all of the stack is empty, so it has no outlines to use as a path") ||
            picture_blame(route->picture, error));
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
