// Sizes and places. Text keeps its size and wraps, and images take the room that is left.
#include "cli/media/composition_parts.h"

#include "cli/base/warning.h"
#include "cli/media/backing.h"

#include <math.h>

enum {
    SEARCH_STEPS = 12,
    QUOTED_LETTERS = 40,
    MOST_HEIGHT = 1 << 20, // far too high to fit, and low enough to add up
};

bool picture_is_composed(const struct picture *picture)
{
    const struct dressing *dressing = &picture->dressing;
    return picture->kind == PICTURE_STACK || picture->text.font_size > 0 || picture->height > 0 ||
           dressing->tint.kind != PAINT_NONE || dressing->corner_radius > 0 ||
           dressing->outline.present || dressing->plate.present || dressing->shadow.present;
}

static bool open_part(struct picture_cache *cache, const struct picture *picture, struct part *part,
                      struct error *error)
{
    part->picture = picture;
    if (picture->kind == PICTURE_STACK)
        return true;
    if (picture->kind != PICTURE_TEXT)
        return picture_measure(cache, picture, &part->own[0], &part->own[1], error);
    part->lettering = text_create(picture_cache_fonts(cache), &picture->text, error);
    return part->lettering || picture_blame(picture, error);
}

static bool has_font_size(const struct part *part)
{
    return part->lettering && part->picture->text.font_size > 0;
}

// Whether its height follows the room.
static bool is_flexible(const struct part *part)
{
    return !has_font_size(part) && part->picture->height == 0;
}

// Gives the room that is left for the content.
static struct room pad(struct part *part, struct room room)
{
    const struct dressing *dressing = &part->picture->dressing;
    double stroke = dressing->outline.present ? ceil(dressing->outline.width * room.unit) : 0;
    for (int i = 0; i < 2; i++)
        part->padding[i] =
            (int)(stroke + round(dressing->plate.present * dressing->plate.padding[i] * room.unit));
    room.width = fmax(round(room.width) - 2 * part->padding[0], 1);
    room.height = fmax(round(room.height) - 2 * part->padding[1], 1);
    return room;
}

static void enclose(struct part *part, struct view view)
{
    part->view = view;
    part->body = (struct rectangle){0, 0, view.width + 2 * part->padding[0],
                                    view.height + 2 * part->padding[1]};
}

// Text shrinks here only for a word that is wider than the room.
static struct view wrap(struct part *part, struct room room)
{
    struct drawing *lettering = part->lettering;
    double scale = text_font_size(&part->picture->text) * room.unit / TEXT_EM;
    text_wrap(lettering, room.width / scale);
    scale = fmin(scale, room.width / lettering->width);
    double width = lettering->width * scale, height = lettering->height * scale;
    return (struct view){width, height, .width = (int)fmin(ceil(width), room.width),
                         .height = (int)fmin(ceil(height), MOST_HEIGHT)};
}

static void size_leaf(struct part *part, struct room room)
{
    room = pad(part, room);
    if (has_font_size(part)) {
        enclose(part, wrap(part, room));
        return;
    }
    if (part->picture->height > 0)
        room.height = CLAMP(round(part->picture->height * room.unit), 1, room.height);
    const struct drawing *text = part->lettering;
    enclose(part, view_fit(text ? text->width : part->own[0], text ? text->height : part->own[1],
                           (int)room.width, (int)room.height,
                           text && room.fit == FIT_COVER ? FIT_CONTAIN : room.fit));
}

static int stack_gap(const struct composition *composition)
{
    return (int)lround(composition->whole.picture->gap * composition->room.unit);
}

// Sizes either the flexible parts or the others, and gives their height.
static int size_parts(struct composition *composition, struct room room, bool flexible)
{
    int height = 0;
    for (int i = 0; i < composition->part_count; i++) {
        struct part *part = &composition->parts[i];
        if (is_flexible(part) == flexible) {
            size_leaf(part, room);
            height += part->body.height;
        }
    }
    return height;
}

static PangoDirection own_direction(const struct part *part)
{
    return part->lettering ? text_direction(&part->picture->text) : PANGO_DIRECTION_NEUTRAL;
}

// Images and numbers have no direction, and follow the first text that has.
static enum text_align side_of(const struct composition *composition, const struct part *part)
{
    PangoDirection direction = own_direction(part);
    for (int i = 0; direction == PANGO_DIRECTION_NEUTRAL && i < composition->part_count; i++)
        direction = own_direction(&composition->parts[i]);
    return text_side(composition->whole.picture->text.align, direction);
}

static void place_parts(struct composition *composition)
{
    static const int halves[] = {[TEXT_LEFT] = 0, [TEXT_CENTER] = 1, [TEXT_RIGHT] = 2};
    struct part *whole = &composition->whole;
    int width = 1, height = 0;
    for (int i = 0; i < composition->part_count; i++)
        width = MAX(width, composition->parts[i].body.width);
    for (int i = 0; i < composition->part_count; i++) {
        struct rectangle *body = &composition->parts[i].body;
        height += i ? stack_gap(composition) : 0;
        enum text_align side = side_of(composition, &composition->parts[i]);
        body->left = whole->padding[0] + (width - body->width) * halves[side] / 2;
        body->top = whole->padding[1] + height;
        height += body->height;
    }
    enclose(whole, (struct view){.width = width, .height = MAX(height, 1)});
}

// Flexible parts are all as high as they can be. False if the others squeeze them below a third.
static bool size_stack(struct composition *composition)
{
    struct room room = pad(&composition->whole, composition->room);
    room.fit = FIT_CONTAIN;
    int height = (int)room.height, wanted = size_parts(composition, room, true);
    int left = height - size_parts(composition, room, false) -
               stack_gap(composition) * MAX(composition->part_count - 1, 0);
    int low = 1;
    for (int high = height; low < high;) {
        int middle = (low + high + 1) / 2;
        room.height = middle;
        if (size_parts(composition, room, true) <= left)
            low = middle;
        else
            high = middle - 1;
    }
    room.height = low;
    size_parts(composition, room, true);
    place_parts(composition);
    return left >= MIN(wanted, height / 3);
}

static bool fits_with_unit(struct composition *composition, double unit)
{
    const struct room *room = &composition->room;
    struct part *whole = &composition->whole;
    composition->room.unit = unit;
    bool fits = true;
    if (whole->picture->kind == PICTURE_STACK)
        fits = size_stack(composition);
    else
        size_leaf(whole, *room);
    return fits && whole->body.width <= fmax(round(room->width), 1) &&
           whole->body.height <= fmax(round(room->height), 1);
}

// What doesn't fit shrinks as a whole, gaps and plates included.
static void lay_out(struct composition *composition)
{
    double low = 0, high = composition->room.unit;
    if (fits_with_unit(composition, high))
        return;
    for (int i = 0; i < SEARCH_STEPS; i++) {
        double middle = (low + high) / 2;
        *(fits_with_unit(composition, middle) ? &low : &high) = middle;
    }
    fits_with_unit(composition, low > 0 ? low : high);
}

static void warn_if_shrunk(const struct part *part, double unit)
{
    const double unnoticed = 0.97;
    if (!has_font_size(part))
        return;
    const struct text *text = &part->picture->text;
    double em = part->view.full_height / part->lettering->height * TEXT_EM;
    if (em >= unnoticed * text_font_size(text) * unit)
        return;
    const char *words = text_span(text, 0)->string;
    g_autofree char *start =
        g_utf8_substring(words, 0, MIN(g_utf8_strlen(words, -1), QUOTED_LETTERS));
    warn("%s: \"%s%s\" doesn't fit at its \"font_size\", so it is set smaller",
         part->picture->place, start, words[strlen(start)] ? "..." : "");
}

struct composition *composition_create(struct picture_cache *cache, const struct picture *picture,
                                       struct room room, struct error *error)
{
    struct composition *composition =
        g_malloc0(sizeof *composition + picture->part_count * sizeof *composition->parts);
    *composition = (struct composition){cache, room, .part_count = picture->part_count};
    bool opened = open_part(cache, picture, &composition->whole, error);
    for (int i = 0; opened && i < picture->part_count; i++)
        opened = open_part(cache, picture->parts[i], &composition->parts[i], error);
    if (!opened) {
        composition_destroy(composition);
        return NULL;
    }
    lay_out(composition);
    warn_if_shrunk(&composition->whole, room.unit);
    for (int i = 0; i < composition->part_count; i++)
        warn_if_shrunk(&composition->parts[i], room.unit);
    return composition;
}

void composition_destroy(struct composition *composition)
{
    for (int i = -1; composition && i < composition->part_count; i++) {
        struct drawing *lettering = (i < 0 ? composition->whole : composition->parts[i]).lettering;
        if (lettering)
            lettering->destroy(lettering);
    }
    g_free(composition);
}

struct rectangle composition_body(const struct composition *composition)
{
    return composition->whole.body;
}

static struct rectangle with_shadow(const struct part *part, struct rectangle bounds, double unit)
{
    const struct drop_shadow *shadow = &part->picture->dressing.shadow;
    return shadow->present ? backing_shadow_bounds(bounds, shadow, unit) : bounds;
}

struct rectangle composition_bounds(const struct composition *composition)
{
    double unit = composition->room.unit;
    struct rectangle bounds = composition->whole.body;
    for (int i = 0; i < composition->part_count; i++) {
        const struct part *part = &composition->parts[i];
        bounds = rectangle_union(bounds, with_shadow(part, part->body, unit));
    }
    return with_shadow(&composition->whole, bounds, unit);
}

double composition_detail(const struct composition *composition)
{
    const struct part *whole = &composition->whole;
    return fmax(whole->own[0] / whole->view.full_width, whole->own[1] / whole->view.full_height);
}
