#include "cli/media/framing.h"

#include "gles/scene/clock.h"

#include <glib.h>
#include <math.h>

void framing_find_ground(const struct scene *scene, uint8_t ground[4])
{
    const struct background *background = &scene->background;
    struct value_entry color = clock_read(scene, &background->color, 0);
    if (background->has_gradient) {
        struct value_entry over = value_at(&background->gradient, background->radial ? 0 : 0.5, 0);
        over.low[3] = CLAMP(over.low[3], 0, 1);
        for (int c = 0; c < 4; c++)
            color.low[c] += ((c < 3 ? over.low[c] : 1) - color.low[c]) * over.low[3];
    }
    if (!background->picture && color.low[3] >= 0.5)
        color_to_bytes(color.low, ground);
}

static double margin_of(const struct scene *scene, const struct framing *framing, int axis)
{
    return ceil(framing->margin[axis] * MIN(scene->width, scene->height) - 1e-9);
}

struct room framing_room(const struct scene *scene, const struct framing *framing)
{
    struct room room = {scene->width * framing->scale[0], scene->height * framing->scale[1],
                        framing->fit, .unit = MIN(scene->width, scene->height)};
    if (framing->margin[0] > 0)
        room.width = fmin(room.width, fmax(scene->width - 2 * margin_of(scene, framing, 0), 1));
    if (framing->margin[1] > 0)
        room.height = fmin(room.height, fmax(scene->height - 2 * margin_of(scene, framing, 1), 1));
    framing_find_ground(scene, room.ground);
    return room;
}

double anchor_share(enum anchor anchor, int axis)
{
    static const double shares[][2] = {
        [ANCHOR_TOP_LEFT] = {0, 0},    [ANCHOR_TOP] = {0.5, 0},      [ANCHOR_TOP_RIGHT] = {1, 0},
        [ANCHOR_LEFT] = {0, 0.5},      [ANCHOR_CENTER] = {0.5, 0.5}, [ANCHOR_RIGHT] = {1, 0.5},
        [ANCHOR_BOTTOM_LEFT] = {0, 1}, [ANCHOR_BOTTOM] = {0.5, 1},   [ANCHOR_BOTTOM_RIGHT] = {1, 1},
    };
    return shares[anchor][axis];
}

double framing_edge(const struct scene *scene, const struct framing *framing, int axis,
                    double length)
{
    double margin = margin_of(scene, framing, axis), side = axis ? scene->height : scene->width;
    return margin + (side - 2 * margin - length) * anchor_share(framing->anchor, axis);
}

struct rectangle framing_place(const struct scene *scene, const struct framing *framing,
                               struct rectangle body)
{
    body.left = (int)floor(framing_edge(scene, framing, 0, body.width));
    body.top = (int)floor(framing_edge(scene, framing, 1, body.height));
    return body;
}

bool framing_load(struct picture_cache *cache, const struct scene *scene,
                  const struct overlay *overlay, struct patch *patch, double pivot[2],
                  struct error *error)
{
    const struct framing *framing = &overlay->framing;
    struct composition *composition =
        composition_create(cache, overlay->picture, framing_room(scene, framing), error);
    bool drawn = composition && composition_draw(composition, 1, patch, error);
    if (drawn) {
        struct rectangle body = framing_place(scene, framing, composition_body(composition));
        patch->left += body.left;
        patch->top += body.top;
        pivot[0] = body.left + body.width * anchor_share(framing->anchor, 0);
        pivot[1] = body.top + body.height * anchor_share(framing->anchor, 1);
    }
    composition_destroy(composition);
    return drawn;
}
