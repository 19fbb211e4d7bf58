#include "gles/draw/view.h"

struct placement view_placement(const struct scene *scene, const struct layer *layer, int64_t time)
{
    const struct transform *transform = &layer->transform;
    struct value_entry position = clock_read(scene, &transform->position, time);
    struct value_entry rotation = clock_read(scene, &transform->rotation, time);
    struct value_entry scale = clock_read(scene, &transform->scale, time);
    const struct vector units[3] = {VECTOR_X, VECTOR_Y, VECTOR_Z};
    struct placement place = {.origin = vector_of(position.low)};
    for (int i = 0; i < 3; i++) {
        place.axes[i] = vector_scaled(units[i], scale.low[i]);
        for (int about = 0; about < 3; about++)
            place.axes[i] = vector_turned(place.axes[i], units[about], rotation.low[about]);
    }
    return place;
}

void view_fill_rows(vec4 rows[3], struct placement viewer, struct placement layer)
{
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++)
            rows[row][column] = (float)vector_dot(viewer.axes[row], layer.axes[column]);
        rows[row][3] =
            (float)vector_dot(viewer.axes[row], vector_plus(layer.origin, viewer.origin, -1));
    }
}

static float size_scale(struct placement layer)
{
    struct vector normal = vector_cross(layer.axes[0], layer.axes[1]);
    return (float)sqrt(sqrt(vector_dot(normal, normal)));
}

// Flat particles face the camera, unless they tumble or are a picture's tiles.
static void fill_basis(layer_block *block, const struct layer *layer, bool cells)
{
    bool in_layer =
        layer->shape == SHAPE_CUBE || layer->tumble || (cells && layer->shape == SHAPE_SQUARE);
    block->aligned = true;
    for (int axis = 0; axis < 3; axis++) {
        for (int row = 0; row < 3; row++) {
            float facing = row != axis ? 0 : row == 0 ? block->size_scale : -block->size_scale;
            block->basis[axis][row] = in_layer ? block->close.rows[row][axis] : facing;
            if (row != axis && block->basis[axis][row] != 0)
                block->aligned = false;
        }
    }
}

static void fill_light(layer_block *block, const struct scene *scene, const struct layer *layer,
                       struct eye eye, int64_t time)
{
    const struct light *light = &layer->light;
    struct value_entry toward = clock_read(scene, &light->direction, time);
    struct value_entry color = clock_read(scene, &light->color, time);
    struct value_entry ambient = clock_read(scene, &light->ambient, time);
    struct vector direction = vector_unit(vector_of(toward.low), VECTOR_Z);
    for (int i = 0; i < 3; i++) {
        block->light_direction[i] = (float)vector_dot(eye.place.axes[i], direction);
        block->light_color[i] = (float)srgb_to_linear(color.low[i]);
        block->ambient[i] = (float)srgb_to_linear(ambient.low[i]);
    }
    const float *seen = block->light_direction;
    vector_store(block->mirror,
                 vector_unit(vector_of((double[]){seen[0], seen[1], seen[2] - 1}), VECTOR_Z));
    block->glint = (float)light->glint;
}

void view_fill(struct swarm *swarm, struct shutter shutter)
{
    const struct scene *scene = swarm->shop->scene;
    const struct layer *layer = swarm->layer;
    layer_block *block = &swarm->block;
    struct eye eye = view_eye(scene, shutter.open);
    view_fill_rows(block->open.rows, eye.place, view_placement(scene, layer, shutter.open));
    block->open.focal = (float)eye.focal;

    eye = view_eye(scene, shutter.close);
    struct placement place = view_placement(scene, layer, shutter.close);
    view_fill_rows(block->close.rows, eye.place, place);
    block->close.focal = (float)eye.focal;
    block->size_scale = size_scale(place);
    fill_basis(block, layer, swarm->all.features.cells);
    if (layer->light.present)
        fill_light(block, scene, layer, eye, shutter.close);

    const struct camera *camera = &scene->camera;
    double focus =
        camera->has_focus ? clock_read(scene, &camera->focus, shutter.close).low[0] : eye.distance;
    block->focus_nearness = (float)(1 / fmax(focus, 1e-3));
    block->aperture = (float)(clock_read(scene, &camera->aperture, shutter.close).low[0] / 2);
    block->reference_depth = fmaxf(block->close.rows[2][3], 0.1F);
    block->interval = (float)flicks_to_seconds(shutter.close - shutter.open);
    block->frame_center[0] = (float)scene->width / 2;
    block->frame_center[1] = (float)scene->height / 2;

    // The grid must be coarser than a float's error at the frame's edge.
    block->snap = scene->width > 4096 || scene->height > 4096 ? 64 : 256;
    block->snap_step = 1 / block->snap;
}

void view_fill_world(struct swarm *swarm, int64_t time)
{
    layer_block *block = &swarm->block;
    struct placement place = view_placement(swarm->shop->scene, swarm->layer, time);
    view_fill_rows(block->close.rows, (struct placement){.axes = {VECTOR_X, VECTOR_Y, VECTOR_Z}},
                   place);
    block->size_scale = size_scale(place);
}

// A sample's place among all of them when they are sorted by the fraction of its number times a
// step.
static int sample_rank(int sample, int samples, uint32_t step)
{
    int rank = 0;
    for (int other = 0; other < samples; other++)
        rank += (uint32_t)other * step + 0x80000000U < (uint32_t)sample * step + 0x80000000U;
    return rank;
}

// Cuts the lens into rings, and those into one patch for each sample, all of the same area.
static void fill_lens_patch(layer_block *block, int patch, int count)
{
    int rings = (int)fmax(round(sqrt(count / 3.0)), 1), first = 0, end = 0;
    for (int ring = 1; end <= patch; ring++) {
        first = end;
        end = count * ring * ring / (rings * rings);
    }
    double inner = (double)first / count, outer = (double)end / count, turns = 1.0 / (end - first);
    double start = (patch - first) * turns, low[2] = {1, 1}, high[2] = {-1, -1};
    for (int i = 0; i < 2 * 33; i++) {
        double radius = sqrt(i < 33 ? inner : outer), angle = 360 * (start + turns * (i % 33) / 32);
        double point[2] = {radius * maths_cos(angle), radius * maths_sin(angle)};
        for (int axis = 0; axis < 2; axis++) {
            low[axis] = fmin(low[axis], point[axis] - 0.005);
            high[axis] = fmax(high[axis], point[axis] + 0.005);
        }
    }
    const double sides[] = {inner, start, outer - inner, turns};
    for (int i = 0; i < 4; i++) {
        block->lens_patch[i] = (float)sides[i];
        block->lens_bounds[i] = (float)(i < 2 ? low : high)[i % 2];
    }
}

// No two samples share a column, a row or a ring of the lens, and none of those follows time.
void view_fill_sample(layer_block *block, int sample, int samples)
{
    int column = sample_rank(sample, samples, 0xc13fa9a9U);
    int row = sample_rank(sample, samples, 0x91e10da6U);
    block->sample_offset[0] = (float)((column + 0.5) / samples - 0.5);
    block->sample_offset[1] = (float)((row + 0.5) / samples - 0.5);
    double radius = sqrt((column + 0.5) / samples);
    block->lens_point[0] = (float)(radius * maths_cos(column * 137.5077));
    block->lens_point[1] = (float)(radius * maths_sin(column * 137.5077));
    block->sample_number = row;
    fill_lens_patch(block, column, samples);
}
