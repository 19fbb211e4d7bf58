// A picture layer has no particles. The film reads it from a texture, in the pass that lays it on.
#include "gles/base/vector.h"
#include "gles/device/storage.h"
#include "gles/scene/reel.h"
#include "gles/system/swarm.h"
#include "shaders/film/overlay_layout.h"

#include <stdlib.h>

enum { MOST_TAPS_A_SIDE = 4 }; // of a pixel, where the picture is shrunk

struct overlay_state {
    overlay_block block;
    GLuint texture;    // 0 until the layer is first seen
    struct reel *reel; // where the picture moves
    int size[2];
    double corner[2], pivot[2]; // in the frame's pixels, before the transform
};

// From the picture's pixels to the frame's: x and y of each row multiply, and z is added.
struct mapping {
    struct vector rows[2];
};

static void release(struct swarm *swarm)
{
    struct overlay_state *state = swarm->state;
    glDeleteTextures(1, &state->texture);
    reel_close(&state->reel);
}

// Replaces the picture, which may change its size and its place.
static bool upload(struct swarm *swarm, const struct patch *patch, struct error *error)
{
    struct overlay_state *state = swarm->state;
    const struct image *image = &patch->image;
    int limit = swarm->shop->device->texture_limit;
    if (image->width > limit || image->height > limit)
        return error_set(error, STATUS_DEVICE,
                         "this device takes a picture layer of at most %d pixels a side", limit);
    texture_bind(TEXTURE_OVERLAY, state->texture);
    if (image->width != state->size[0] || image->height != state->size[1]) {
        glDeleteTextures(1, &state->texture);
        state->texture = texture_create(GL_R32UI, 1, image->width, image->height);
    }
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, image->width, image->height, GL_RED_INTEGER,
                    GL_UNSIGNED_INT, image->pixels);
    state->size[0] = image->width;
    state->size[1] = image->height;
    state->corner[0] = patch->left;
    state->corner[1] = patch->top;
    return true;
}

static bool load(struct swarm *swarm, struct error *error)
{
    const struct assets *assets = &swarm->shop->assets;
    struct overlay_state *state = swarm->state;
    struct patch patch;
    if (!assets->load_overlay(assets->user, &swarm->layer->overlay, &patch, state->pivot, error))
        return false;
    bool uploaded = upload(swarm, &patch, error);
    free(patch.image.pixels);
    return uploaded;
}

static bool follow(struct swarm *swarm, int64_t time, struct error *error)
{
    const struct workshop *shop = swarm->shop;
    const struct overlay *overlay = &swarm->layer->overlay;
    struct overlay_state *state = swarm->state;
    if (!state->texture && !state->reel)
        state->reel = shop->assets.open_reel(
            shop->assets.user, &(struct screen){overlay->picture, .overlay = overlay});
    if (!state->reel)
        return state->texture || load(swarm, error);
    const struct shot *shot = reel_find_for_frame(
        state->reel, shop->scene, clock_local(shop->scene, time, swarm->layer->delay), error);
    if (!shot || !shot->is_new)
        return shot;
    state->pivot[0] = shot->pivot[0];
    state->pivot[1] = shot->pivot[1];
    return upload(swarm, &shot->patch, error);
}

// The transform works about the anchor, and is seen from straight ahead with no perspective.
static struct mapping mapping_at(const struct swarm *swarm, int64_t time)
{
    const struct scene *scene = swarm->shop->scene;
    const struct overlay_state *state = swarm->state;
    const struct transform *transform = &swarm->layer->transform;
    struct value_entry position = clock_read(scene, &transform->position, time);
    struct value_entry rotation = clock_read(scene, &transform->rotation, time);
    struct value_entry scale = clock_read(scene, &transform->scale, time);
    const struct vector units[3] = {VECTOR_X, VECTOR_Y, VECTOR_Z};
    struct vector right = {scale.low[0], 0, 0}, down = {0, -scale.low[1], 0};
    for (int about = 0; about < 3; about++) {
        right = vector_turned(right, units[about], rotation.low[about]);
        down = vector_turned(down, units[about], rotation.low[about]);
    }
    struct mapping mapping = {{{right.x, down.x, 0}, {-right.y, -down.y, 0}}};
    for (int axis = 0; axis < 2; axis++) {
        struct vector *row = &mapping.rows[axis];
        double shift = position.low[axis] * (axis ? -scene->height : scene->height);
        // What never moves may as well lie on whole pixels, where it is sharp.
        row->z = state->pivot[axis] + (transform->position.timed ? shift : round(shift)) +
                 row->x * (state->corner[0] - state->pivot[0]) +
                 row->y * (state->corner[1] - state->pivot[1]);
    }
    return mapping;
}

// One of the picture's four corners, with room for the filter, along an axis of the frame.
static double corner_at(const struct overlay_state *state, struct mapping mapping, int corner,
                        int axis)
{
    struct vector place = {corner & 1 ? state->size[0] + 2 : -2,
                           corner & 2 ? state->size[1] + 2 : -2, 1};
    return vector_dot(mapping.rows[axis], place);
}

static bool is_aligned(struct mapping mapping)
{
    struct vector across = mapping.rows[0], down = mapping.rows[1];
    return across.x == 1 && across.y == 0 && down.x == 0 && down.y == 1 &&
           across.z == floor(across.z) && down.z == floor(down.z);
}

// In the frame's pixels, by the corner that goes furthest.
static double travel(const struct overlay_state *state, struct mapping from, struct mapping to)
{
    double furthest = 0;
    for (int i = 0; i < 8; i++)
        furthest = fmax(furthest, fabs(corner_at(state, to, i / 2, i % 2) -
                                       corner_at(state, from, i / 2, i % 2)));
    return furthest;
}

static int taps_a_side(struct mapping mapping)
{
    struct vector across = mapping.rows[0], down = mapping.rows[1];
    double least = sqrt(fmin(across.x * across.x + down.x * down.x, //
                             across.y * across.y + down.y * down.y));
    return (int)fmax(ceil(1 / fmax(least, 1.0 / MOST_TAPS_A_SIDE) - 0.25), 1);
}

// Adds the inverse of a mapping, for a point so far from a pixel's centre. A picture that is
// edge-on adds nothing.
static void add_tap(struct overlay_state *state, struct mapping mapping, double x, double y)
{
    overlay_block *block = &state->block;
    struct vector a = mapping.rows[0], b = mapping.rows[1];
    double area = a.x * b.y - a.y * b.x;
    if (fabs(area) < 1e-9)
        return;
    const double inverse[2][2] = {{b.y / area, -a.y / area}, {-b.x / area, a.x / area}};
    tap_block *tap = &block->taps[block->tap_count++];
    for (int axis = 0; axis < 2; axis++) {
        const double *row = inverse[axis];
        vector_store(
            axis ? tap->down : tap->across,
            (struct vector){row[0], row[1], row[0] * (x - a.z) + row[1] * (y - b.z) - 0.5});
        for (int corner = 0; corner < 4; corner++) {
            float place = (float)corner_at(state, mapping, corner, axis);
            block->reach[axis] = fminf(block->reach[axis], place - 1);
            block->reach[axis + 2] = fmaxf(block->reach[axis + 2], place + 1);
        }
    }
}

// Taps are spread over the shutter, about one for each pixel travelled, and over the pixel.
static enum overlay_way place(struct swarm *swarm, struct shutter shutter)
{
    struct overlay_state *state = swarm->state;
    overlay_block *block = &state->block;
    struct mapping close = mapping_at(swarm, shutter.close);
    double way = travel(state, mapping_at(swarm, shutter.open), close);
    if (way == 0 && is_aligned(close)) {
        block->reach[0] = (float)close.rows[0].z;
        block->reach[1] = (float)close.rows[1].z;
        return OVERLAY_ALIGNED;
    }
    int side = taps_a_side(close), spots = side * side;
    int count = spots * (int)fmin(floor(way / spots) + 1, floor((double)OVERLAY_MOST_TAPS / spots));
    block->tap_share = 1.0F / (float)count;
    block->reach[0] = block->reach[1] = INFINITY;
    block->reach[2] = block->reach[3] = -INFINITY;
    for (int i = 0; i < count; i++) {
        int column = i % side, row = i % spots / side;
        add_tap(state, mapping_at(swarm, shutter_part(shutter, 2 * i, 2 * count).close),
                (column + 0.5) / side - 0.5, (row + 0.5) / side - 0.5);
    }
    return OVERLAY_MOVED;
}

static bool lay(struct swarm *swarm, struct shutter shutter, struct laid *laid, struct error *error)
{
    const struct scene *scene = swarm->shop->scene;
    const struct layer *layer = swarm->layer;
    struct overlay_state *state = swarm->state;
    struct value_entry color = clock_read(scene, &layer->color, shutter.close);
    double alpha = color.low[3] * clock_read(scene, &layer->opacity, shutter.close).low[0];
    *laid = (struct laid){OVERLAY_ALIGNED,
                          .blank = !layer->overlay.picture || layer->hidden || alpha == 0};
    state->block = (overlay_block){0};
    if (!laid->blank) {
        if (!follow(swarm, shutter.close, error))
            return false;
        for (int i = 0; i < 4; i++)
            state->block.color[i] = (float)(i < 3 ? srgb_to_linear(color.low[i]) : alpha);
        state->block.size[0] = state->size[0];
        state->block.size[1] = state->size[1];
        laid->way = place(swarm, shutter);
    }
    buffer_write(swarm->system_uniforms, 0, sizeof state->block, &state->block);
    glBindBufferBase(GL_UNIFORM_BUFFER, UNIFORMS_SYSTEM, swarm->system_uniforms);
    texture_bind(TEXTURE_OVERLAY, state->texture);
    return true;
}

static uint64_t moment_number(const struct swarm *swarm, int64_t time)
{
    (void)swarm, (void)time;
    return 0;
}

const struct system overlay_system = {sizeof(struct overlay_state), sizeof(overlay_block),
                                      .release = release, .moment = moment_number, .lay = lay};
