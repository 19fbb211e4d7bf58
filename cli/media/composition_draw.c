// Draws each part of a composition where it was laid out, and dresses it.
#include "cli/media/composition_parts.h"

#include "cli/media/backing.h"
#include "cli/media/tint.h"

#include <math.h>

// A picture is judged at one size, so that a draft is tinted as the full frame is.
enum { JUDGING_SIDE = 256, MOSTLY_LOST = 50 };

struct sitting {
    const struct composition *composition;
    double enlargement;
    struct error *error;
};

struct ground {
    uint8_t color[4];
};

static struct rectangle enlarged(struct rectangle rectangle, double by)
{
    return (struct rectangle){(int)lround(rectangle.left * by), (int)lround(rectangle.top * by),
                              (int)fmax(round(rectangle.width * by), 1),
                              (int)fmax(round(rectangle.height * by), 1)};
}

static struct ground ground_of(const struct part *part, struct ground further)
{
    const struct plate *plate = &part->picture->dressing.plate;
    if (plate->present && plate->color[3] >= 0.5)
        color_to_bytes(plate->color, further.color);
    return further;
}

static bool judge(const struct sitting *sitting, const struct part *part, struct ground ground,
                  int *lost_edge)
{
    struct image small;
    if (!picture_load(sitting->composition->cache, part->picture, JUDGING_SIDE, JUDGING_SIDE,
                      FIT_CONTAIN, &small, sitting->error))
        return false;
    *lost_edge = tint_lost_edge(&small, ground.color);
    image_clear(&small);
    return true;
}

// Over footage that we can't see, a dark logo must be meant for a light ground, and so must the
// words that go with it.
static bool guess_ground(const struct sitting *sitting, struct ground *ground)
{
    const struct part *part = sitting->composition->parts;
    const struct part *end = part + sitting->composition->part_count;
    while (part < end && part->lettering)
        part++;
    if (part == end)
        return true;
    int lost_edge = 0;
    *ground = (struct ground){{0, 0, 0, 255}};
    if (!judge(sitting, part, *ground, &lost_edge))
        return false;
    if (lost_edge >= MOSTLY_LOST)
        *ground = (struct ground){{255, 255, 255, 255}};
    return true;
}

static bool tint(const struct sitting *sitting, const struct part *part, struct ground ground,
                 struct image *image)
{
    const struct paint *paint = &part->picture->dressing.tint;
    if (paint->kind == PAINT_COLOR) {
        uint8_t color[4];
        color_to_bytes(paint->color, color);
        tint_flat(image, color);
    }
    if (paint->kind != PAINT_DERIVED)
        return true;
    int lost_edge = 0;
    if ((!ground.color[3] && part->lettering && !guess_ground(sitting, &ground)) ||
        (ground.color[3] && !judge(sitting, part, ground, &lost_edge)))
        return false;
    tint_against(image, ground.color, lost_edge);
    return true;
}

static bool draw_leaf(const struct sitting *sitting, const struct part *part, struct ground ground,
                      struct patch *patch)
{
    double by = sitting->enlargement;
    struct rectangle content =
        enlarged(rectangle_grown(part->body, -part->padding[0], -part->padding[1]), by);
    struct view view = {part->view.full_width * by, part->view.full_height * by,
                        .width = content.width, .height = content.height};
    bool cropped =
        part->view.width < part->view.full_width || part->view.height < part->view.full_height;
    *patch = (struct patch){.left = content.left, .top = content.top};
    bool drawn =
        part->lettering
            ? drawing_render(part->lettering, view, &patch->image, sitting->error) ||
                  picture_blame(part->picture, sitting->error)
            : picture_load(sitting->composition->cache, part->picture, view.width, view.height,
                           cropped ? FIT_COVER : FIT_STRETCH, &patch->image, sitting->error);
    return drawn && tint(sitting, part, ground_of(part, ground), &patch->image);
}

static struct panel panel_of(const struct sitting *sitting, const struct part *part)
{
    return (struct panel){&part->picture->dressing.plate,
                          enlarged(part->body, sitting->enlargement)};
}

// A stack's shadow stays outside its parts' plates too.
static bool cast_shadow(const struct sitting *sitting, const struct part *part, double unit,
                        struct patch *patch)
{
    struct panel panels[1 + PICTURE_MAX_PARTS];
    int count = 0;
    for (int i = -1; i < part->picture->part_count; i++) {
        panels[count] = panel_of(sitting, i < 0 ? part : &sitting->composition->parts[i]);
        count += panels[count].plate->present;
    }
    return backing_shadow(patch, &part->picture->dressing.shadow, panels, count, unit,
                          sitting->error);
}

static bool dress(const struct sitting *sitting, const struct part *part, struct patch *patch)
{
    const struct dressing *dressing = &part->picture->dressing;
    double unit = sitting->composition->room.unit * sitting->enlargement;
    struct error *error = sitting->error;
    if (dressing->corner_radius > 0)
        backing_round_corners(patch, dressing->corner_radius, unit);
    return ((!dressing->outline.present ||
             backing_outline(patch, &dressing->outline, unit, error)) &&
            (!dressing->plate.present ||
             backing_plate(patch, panel_of(sitting, part), unit, error)) &&
            (!dressing->shadow.present || cast_shadow(sitting, part, unit, patch))) ||
           picture_blame(part->picture, error);
}

static bool draw_stack(const struct sitting *sitting, struct ground ground, struct patch *patch)
{
    const struct composition *composition = sitting->composition;
    struct patch patches[PICTURE_MAX_PARTS] = {0};
    struct rectangle bounds = {0};
    bool drawn = true;
    for (int i = 0; drawn && i < composition->part_count; i++) {
        const struct part *part = &composition->parts[i];
        drawn = draw_leaf(sitting, part, ground_of(&composition->whole, ground), &patches[i]) &&
                dress(sitting, part, &patches[i]);
        bounds = rectangle_union(bounds, patch_bounds(&patches[i]));
    }
    drawn = drawn && patch_allocate(patch, bounds, sitting->error);
    for (int i = 0; i < composition->part_count; i++) {
        if (drawn)
            patch_lay(patch, &patches[i]);
        image_clear(&patches[i].image);
    }
    return drawn;
}

bool composition_draw(struct composition *composition, double enlargement, struct patch *patch,
                      struct error *error)
{
    struct sitting sitting = {composition, enlargement, error};
    const struct part *whole = &composition->whole;
    struct ground ground;
    memcpy(ground.color, composition->room.ground, sizeof ground.color);
    *patch = (struct patch){0};
    bool is_stack = whole->picture->kind == PICTURE_STACK;
    if (is_stack && composition->part_count == 0)
        return patch_allocate(patch, (struct rectangle){0, 0, 1, 1}, error);
    bool drawn = (is_stack ? draw_stack(&sitting, ground, patch)
                           : draw_leaf(&sitting, whole, ground, patch)) &&
                 dress(&sitting, whole, patch);
    if (!drawn)
        image_clear(&patch->image);
    return drawn;
}

// Lays the picture out again, if need be, to leave room for its shadows.
static struct composition *compose_within(struct picture_cache *cache,
                                          const struct picture *picture, struct room box,
                                          struct error *error)
{
    struct composition *composition = composition_create(cache, picture, box, error);
    if (!composition)
        return NULL;
    struct rectangle body = composition_body(composition), all = composition_bounds(composition);
    if (all.width <= box.width && all.height <= box.height)
        return composition;
    composition_destroy(composition);
    box.width -= all.width - body.width;
    box.height -= all.height - body.height;
    return composition_create(cache, picture, box, error);
}

bool composition_load(struct picture_cache *cache, const struct picture *picture, struct room box,
                      struct image *image, struct error *error)
{
    int width = (int)box.width, height = (int)box.height;
    if (!picture_is_composed(picture))
        return picture_load(cache, picture, width, height, box.fit, image, error);
    struct composition *composition = compose_within(cache, picture, box, error);
    struct patch drawn = {0}, boxed = {0};
    bool done = composition && composition_draw(composition, 1, &drawn, error);
    composition_destroy(composition);
    if (box.fit == FIT_CONTAIN) {
        width = MIN(width, drawn.image.width);
        height = MIN(height, drawn.image.height);
    }
    struct rectangle bounds = {drawn.left + (drawn.image.width - width) / 2,
                               drawn.top + (drawn.image.height - height) / 2, width, height};
    done = done && patch_allocate(&boxed, bounds, error);
    if (done)
        patch_lay(&boxed, &drawn);
    image_clear(&drawn.image);
    *image = boxed.image;
    return done;
}
