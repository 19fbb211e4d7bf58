#include "cli/morph/tableau.h"

#include "cli/media/blur.h"

#include <glib.h>
#include <math.h>

enum {
    BLURRED_SIDE = 120, // a fill is blurred with its shorter side this long, whatever the frame's
    BLUR_RADIUS = 5,
    BLURRED_PERCENT = 60, // of its brightness, which sets it back from the picture
};

// Scaling a picture that is only just large enough makes fine detail pulse as it moves.
static const double OVERSAMPLING = 1.5;

struct tableau {
    struct picture_cache *cache;
    const struct picture *picture;
    struct staging staging;
    double arrival; // the share of the hold over which the caption comes in
    struct composition *subject, *caption;

    // In the frame. The window is all that the zoomed picture may cover.
    struct rectangle box, body, window, caption_body, bounds;

    bool drawn;
    struct patch fill, master, words;
    double stretch[2]; // the master's pixels for each of the body's
};

bool slide_is_tableau(const struct slide *slide)
{
    return slide->staging || picture_is_composed(slide->picture);
}

static bool is_zoomed(const struct staging *staging)
{
    return staging->zoom[0] != 1 || staging->zoom[1] != 1;
}

static struct rectangle moved(struct rectangle rectangle, struct rectangle by)
{
    rectangle.left += by.left;
    rectangle.top += by.top;
    return rectangle;
}

// Where a place in the body lies in the frame, along one axis. The body's middle stays still.
static double zoomed(const struct tableau *tableau, int axis, double place, double zoom)
{
    struct rectangle body = tableau->body;
    double half = (axis ? body.height : body.width) / 2.0;
    return (axis ? body.top : body.left) + half + (place - half) * zoom;
}

static struct rectangle covering(double left, double top, double right, double bottom)
{
    return (struct rectangle){(int)floor(left), (int)floor(top), (int)(ceil(right) - floor(left)),
                              (int)(ceil(bottom) - floor(top))};
}

static void place_subject(struct tableau *tableau, const struct scene *scene,
                          const struct framing *framing, struct room room)
{
    const struct staging *staging = &tableau->staging;
    bool filled = staging->fill.kind != PAINT_NONE;
    struct rectangle box = {0, 0, (int)fmax(round(room.width), 1),
                            (int)fmax(round(room.height), 1)};
    struct rectangle body = composition_body(tableau->subject);
    tableau->box = box = framing_place(scene, framing, box);
    tableau->body = framing_place(scene, framing, body);
    if (filled) {
        tableau->body.left = box.left + (box.width - body.width) / 2;
        tableau->body.top = box.top + (box.height - body.height) / 2;
    }
    struct rectangle all = composition_bounds(tableau->subject);
    double most = fmax(staging->zoom[0], staging->zoom[1]);
    all = covering(zoomed(tableau, 0, all.left, most), zoomed(tableau, 1, all.top, most),
                   zoomed(tableau, 0, all.left + all.width, most),
                   zoomed(tableau, 1, all.top + all.height, most));
    struct rectangle frame = {0, 0, scene->width, scene->height};
    bool boxed = filled || (is_zoomed(staging) && framing->fit != FIT_CONTAIN);
    tableau->window = rectangle_overlap(all, boxed ? box : rectangle_union(box, frame));
    tableau->bounds = filled ? box : tableau->window;
}

static bool place_caption(struct tableau *tableau, const struct scene *scene, struct error *error)
{
    const struct caption *caption = &tableau->staging.caption;
    struct room room = framing_room(scene, &caption->framing);
    room.ground[3] = 0;
    tableau->caption = composition_create(tableau->cache, caption->picture, room, error);
    if (!tableau->caption)
        return false;
    tableau->caption_body =
        framing_place(scene, &caption->framing, composition_body(tableau->caption));
    struct rectangle all = moved(composition_bounds(tableau->caption), tableau->caption_body);
    struct rectangle frame = {0, 0, scene->width, scene->height};
    tableau->bounds = rectangle_union(tableau->bounds, rectangle_overlap(all, frame));
    return true;
}

struct tableau *tableau_create(struct picture_cache *cache, const struct scene *scene,
                               const struct morph *morph, const struct slide *slide,
                               struct error *error)
{
    struct tableau *tableau = g_new(struct tableau, 1);
    *tableau = (struct tableau){.cache = cache, .picture = slide->picture};
    tableau->staging = slide->staging ? *slide->staging : (struct staging){.zoom = {1, 1}};
    if (slide->arrival > 0)
        tableau->arrival = slide->arrival / fmax(slide->hold, 4 * slide->arrival);
    struct room room = framing_room(scene, &morph->framing);
    if (tableau->staging.fill.kind == PAINT_COLOR && tableau->staging.fill.color[3] >= 0.5)
        color_to_bytes(tableau->staging.fill.color, room.ground);
    tableau->subject = composition_create(cache, slide->picture, room, error);
    if (tableau->subject)
        place_subject(tableau, scene, &morph->framing, room);
    if (tableau->subject &&
        (!tableau->staging.caption.picture || place_caption(tableau, scene, error)))
        return tableau;
    tableau_destroy(tableau);
    return NULL;
}

void tableau_destroy(struct tableau *tableau)
{
    if (!tableau)
        return;
    composition_destroy(tableau->subject);
    composition_destroy(tableau->caption);
    image_clear(&tableau->fill.image);
    image_clear(&tableau->master.image);
    image_clear(&tableau->words.image);
    g_free(tableau);
}

struct rectangle tableau_bounds(const struct tableau *tableau)
{
    return tableau->bounds;
}

// The picture covers the box, small enough to blur quickly, and on black where it is transparent.
static bool draw_blurred(struct tableau *tableau, struct error *error)
{
    struct rectangle box = tableau->box;
    double scale = fmin((double)BLURRED_SIDE / MIN(box.width, box.height), 1);
    int width = (int)lround(box.width * scale), height = (int)lround(box.height * scale);
    struct image small;
    if (!picture_load(tableau->cache, tableau->picture, width, height, FIT_COVER, &small, error))
        return false;
    for (uint8_t *pixel = small.pixels; pixel < image_pixel(&small, 0, height); pixel += 4) {
        for (int c = 0; c < 3; c++)
            pixel[c] = (uint8_t)(pixel[c] * pixel[3] * BLURRED_PERCENT / (255 * 100));
        pixel[3] = 255;
    }
    for (int c = 0; c < 3; c++)
        blur_channel(&small, c, BLUR_RADIUS * (MIN(width, height) - 1) / BLURRED_SIDE + 1);
    tableau->fill = (struct patch){.left = box.left, .top = box.top};
    bool done = image_scale(&small, view_fit(width, height, box.width, box.height, FIT_STRETCH),
                            picture_cache_threads(tableau->cache), &tableau->fill.image, error);
    image_clear(&small);
    return done;
}

// Words have no colours to spread, so they get no blurred fill.
static bool draw_fill(struct tableau *tableau, struct error *error)
{
    const struct paint *paint = &tableau->staging.fill;
    enum picture_kind kind = tableau->picture->kind;
    if (paint->kind != PAINT_COLOR)
        return paint->kind == PAINT_NONE || kind == PICTURE_TEXT || kind == PICTURE_STACK ||
               draw_blurred(tableau, error);
    if (!patch_allocate(&tableau->fill, tableau->box, error))
        return false;
    uint8_t color[4];
    color_to_bytes(paint->color, color);
    for (size_t i = 0; i < (size_t)tableau->box.width * tableau->box.height; i++)
        memcpy(tableau->fill.image.pixels + 4 * i, color, 4);
    return true;
}

// A photograph is never enlarged here, so that it is filtered only once.
static bool draw_master(struct tableau *tableau, struct error *error)
{
    const struct picture *picture = tableau->picture;
    const double *zoom = tableau->staging.zoom;
    struct rectangle body = tableau->body;
    double by = is_zoomed(&tableau->staging) ? fmax(zoom[0], zoom[1]) * OVERSAMPLING : 1;
    if (is_zoomed(&tableau->staging) && !picture_is_composed(picture) &&
        !picture_is_drawn(tableau->cache, picture))
        by = fmin(by, composition_detail(tableau->subject));
    tableau->stretch[0] = fmax(round(body.width * by), 1) / body.width;
    tableau->stretch[1] = fmax(round(body.height * by), 1) / body.height;
    return composition_draw(tableau->subject, by, &tableau->master, error);
}

static bool draw_parts(struct tableau *tableau, struct error *error)
{
    if (!draw_fill(tableau, error) || !draw_master(tableau, error) ||
        (tableau->caption && !composition_draw(tableau->caption, 1, &tableau->words, error)))
        return false;
    tableau->words.left += tableau->caption_body.left;
    tableau->words.top += tableau->caption_body.top;
    return true;
}

// It gathers speed over the first fifth of the hold, and loses it over the last.
static double pushed(double held)
{
    const double ramp = 0.2, speed = 1 / (1 - ramp);
    double near = fmin(held, 1 - held);
    double way = speed * (near < ramp ? near * near / (2 * ramp) : near - ramp / 2);
    return held < 0.5 ? way : 1 - way;
}

static double covered(int pixel, double from, double to)
{
    return fmin(pixel + 1, to) - fmax(pixel, from);
}

// The picture's edges cross pixels smoothly, as its inside does.
static void soften_edges(struct patch *patch, const double low[2], const double high[2])
{
    int width = patch->image.width, height = patch->image.height;
    for (int y = 0; y < height; y++) {
        int step = y == 0 || y == height - 1 ? 1 : MAX(width - 1, 1);
        for (int x = 0; x < width; x += step) {
            uint8_t *alpha = image_pixel(&patch->image, x, y) + 3;
            *alpha = (uint8_t)lround(*alpha * covered(patch->left + x, low[0], high[0]) *
                                     covered(patch->top + y, low[1], high[1]));
        }
    }
}

static bool lay_subject(struct tableau *tableau, double held, struct patch *canvas,
                        struct error *error)
{
    const double *ends = tableau->staging.zoom, *stretch = tableau->stretch;
    double zoom = ends[0] + (ends[1] - ends[0]) * pushed(held);
    struct rectangle master = patch_bounds(&tableau->master);
    // Rounding keeps an edge that should lie between pixels there.
    double low[2], high[2];
    for (int axis = 0; axis < 2; axis++) {
        int start = axis ? master.top : master.left, length = axis ? master.height : master.width;
        low[axis] = round(zoomed(tableau, axis, start / stretch[axis], zoom) * 4096) / 4096;
        high[axis] =
            round(zoomed(tableau, axis, (start + length) / stretch[axis], zoom) * 4096) / 4096;
    }
    struct rectangle seen =
        rectangle_overlap(covering(low[0], low[1], high[0], high[1]), tableau->window);
    struct view view = {high[0] - low[0],  high[1] - low[1], seen.left - low[0],
                        seen.top - low[1], seen.width,       seen.height};
    struct patch scaled = {.left = seen.left, .top = seen.top};
    if (!seen.width)
        return true;
    if (!image_scale(&tableau->master.image, view, picture_cache_threads(tableau->cache),
                     &scaled.image, error))
        return false;
    soften_edges(&scaled, low, high);
    patch_lay(canvas, &scaled);
    image_clear(&scaled.image);
    return true;
}

static bool lay_caption(const struct tableau *tableau, double held, struct patch *canvas,
                        struct error *error)
{
    if (held >= tableau->arrival) {
        patch_lay(canvas, &tableau->words);
        return true;
    }
    struct patch faint;
    if (!patch_allocate(&faint, patch_bounds(&tableau->words), error))
        return false;
    patch_lay(&faint, &tableau->words);
    double share = held / tableau->arrival, opacity = share * share * (3 - 2 * share);
    uint8_t *end = image_pixel(&faint.image, 0, faint.image.height);
    for (uint8_t *pixel = faint.image.pixels; pixel < end; pixel += 4)
        pixel[3] = (uint8_t)lround(pixel[3] * opacity);
    patch_lay(canvas, &faint);
    image_clear(&faint.image);
    return true;
}

bool tableau_draw(struct tableau *tableau, double held, struct image *image, struct error *error)
{
    struct patch canvas;
    tableau->drawn = tableau->drawn || draw_parts(tableau, error);
    if (!tableau->drawn || !patch_allocate(&canvas, tableau->bounds, error))
        return false;
    patch_lay(&canvas, &tableau->fill);
    if (!lay_subject(tableau, held, &canvas, error) ||
        !lay_caption(tableau, held, &canvas, error)) {
        image_clear(&canvas.image);
        return false;
    }
    *image = canvas.image;
    return true;
}
