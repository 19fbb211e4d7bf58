#include "gles/system/order.h"

#include "gles/base/vector.h"

#include <math.h>
#include <stdlib.h>

// Where a picture's visible cells are.
struct bounds {
    double low[2], high[2];
};

// Out of 65536 for white.
static uint32_t brightness(const uint8_t *pixel)
{
    return (54 * pixel[0] + 184 * pixel[1] + 19 * pixel[2]) * pixel[3] / 255;
}

static void fill_mask(union texel *texels, const struct image *image)
{
    for (uint i = 0; texels && i < MASK_SIDE * MASK_SIDE; i++)
        texels[i].numbers[0] = (float)brightness(&image->pixels[4 * i]) / 65535;
}

bool order_replace_mask(const order_block *block, const struct image *image, GLuint table,
                        struct error *error)
{
    union texel *texels = calloc((size_t)MASK_SIDE * MASK_SIDE, sizeof *texels);
    if (!texels)
        return error_out_of_memory(error);
    fill_mask(texels, image);
    table_write(table, block->mask / TABLE_WIDTH, MASK_SIDE * MASK_SIDE / TABLE_WIDTH, texels);
    free(texels);
    return true;
}

bool order_prepare(order_block *block, const struct order *order, const struct workshop *shop,
                   struct table *table, struct error *error)
{
    if (order->by != ORDER_MASK)
        return true;
    struct image image;
    if (!shop->assets.load_image(shop->assets.user, order->mask, MASK_SIDE, MASK_SIDE, FIT_STRETCH,
                                 &image, error))
        return false;
    table_grow(table, -table->count % TABLE_WIDTH); // it has whole rows, so that it can be replaced
    block->mask = table->count;
    block->mask_scale[0] = (float)shop->scene->height / (float)shop->scene->width;
    block->mask_scale[1] = -1;
    fill_mask(table_grow(table, MASK_SIDE * MASK_SIDE), &image);
    free(image.pixels);
    return true;
}

static struct bounds transition_bounds(const struct transition *transition, bool landing)
{
    int low[2] = {UINT16_MAX, UINT16_MAX};
    int high[2] = {0, 0};
    for (size_t i = 0; i < transition->count; i++) {
        const uint16_t *cell = landing ? transition->pairs[i].to : transition->pairs[i].from;
        for (int axis = 0; axis < 2; axis++) {
            low[axis] = cell[axis] < low[axis] ? cell[axis] : low[axis];
            high[axis] = cell[axis] > high[axis] ? cell[axis] : high[axis];
        }
    }
    const struct cell_box *seen = &transition->seen[landing];
    for (int axis = 0; seen->present && axis < 2; axis++) {
        low[axis] = seen->low[axis];
        high[axis] = seen->high[axis];
    }
    struct grid grid = landing ? transition->to : transition->from;
    return (struct bounds){
        {grid.left + low[0] * grid.cell, grid.top - (high[1] + 1) * grid.cell},
        {grid.left + (high[0] + 1) * grid.cell, grid.top - low[1] * grid.cell},
    };
}

// The front runs from the first of the model's points that it meets to the last.
static void fit_to_model(order_block *block, const struct order *order,
                         const struct model_home *homes, size_t count)
{
    double level = maths_cos(order->tilt);
    struct vector heading = {maths_cos(order->angle) * level, maths_sin(order->angle) * level,
                             maths_sin(order->tilt)};
    struct vector center = {order->center[0], order->center[1], order->depth};
    double least = INFINITY, most = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        struct vector at = {homes[i].at[0], homes[i].at[1], homes[i].at[2]};
        struct vector arm = vector_plus(at, center, -1);
        double measure =
            order->by == ORDER_RADIUS ? sqrt(vector_dot(arm, arm)) : vector_dot(at, heading);
        least = fmin(least, measure);
        most = fmax(most, measure);
    }
    vector_store(block->heading, heading);
    block->depth = (float)order->depth;
    block->offset = (float)least;
    block->scale = (float)(1 / fmax(most - least, 1e-3));
}

void order_fill(order_block *block, const struct order *order, const struct transition *transition,
                bool landing)
{
    struct bounds bounds = transition_bounds(transition, landing);
    double direction[2] = {maths_cos(order->angle), maths_sin(order->angle)};
    double least = 0;
    double extent = 0;
    double farthest = 0;
    for (int axis = 0; axis < 2; axis++) {
        least += fmin(bounds.low[axis] * direction[axis], bounds.high[axis] * direction[axis]);
        extent += fabs((bounds.high[axis] - bounds.low[axis]) * direction[axis]);
        double arm =
            fmax(order->center[axis] - bounds.low[axis], bounds.high[axis] - order->center[axis]);
        farthest += arm * arm;
        block->direction[axis] = (float)direction[axis];
        block->center[axis] = (float)order->center[axis];
    }
    block->offset = (float)least;
    block->scale = (float)(1 / fmax(order->by == ORDER_RADIUS ? sqrt(farthest) : extent, 1e-9));
    block->stagger = (float)order->stagger;
    block->ragged = (float)order->ragged;
    block->detail = (float)order->detail;
    block->fray = (float)order->fray;
    block->reverse = order->reverse;
    if (transition->on_model[landing])
        fit_to_model(block, order, transition->homes[landing], transition->count);
}
