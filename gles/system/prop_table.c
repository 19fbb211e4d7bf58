#include "gles/system/prop_table.h"

#include "gles/base/distance_field.h"
#include "gles/base/vector.h"
#include "gles/scene/stepping.h"
#include "gles/system/birth_picture.h"

#include <stdlib.h>

static const double ENDLESS = 1e12, LEAST_SIZE = 1e-6;
static const int64_t STEP = FLICKS / STEP_RATE;

static struct vector read_vector(const struct scene *scene, const struct value *value, int64_t time)
{
    struct value_entry entry = clock_read(scene, value, time);
    return vector_of(entry.low);
}

static void place_attractor(union texel *texels, const struct scene *scene,
                            const struct attractor *attractor, int64_t time)
{
    vector_store(texels[0].numbers, read_vector(scene, &attractor->position, time));
    texels[0].numbers[3] = (float)read_vector(scene, &attractor->strength, time).x;
    struct vector axis = vector_unit(read_vector(scene, &attractor->axis, time), VECTOR_Z);
    vector_store(texels[1].numbers,
                 vector_scaled(axis, read_vector(scene, &attractor->swirl, time).x));
    texels[1].numbers[3] = (float)read_vector(scene, &attractor->radius, time).x;
}

static void store_quaternion(float turn[4], struct vector degrees)
{
    double cx = maths_cos(degrees.x / 2), cy = maths_cos(degrees.y / 2),
           cz = maths_cos(degrees.z / 2);
    double sx = maths_sin(degrees.x / 2), sy = maths_sin(degrees.y / 2),
           sz = maths_sin(degrees.z / 2);
    turn[0] = (float)(sx * cy * cz - cx * sy * sz);
    turn[1] = (float)(cx * sy * cz + sx * cy * sz);
    turn[2] = (float)(cx * cy * sz - sx * sy * cz);
    turn[3] = (float)(cx * cy * cz + sx * sy * sz);
}

static void place_collider(union texel *texels, const struct scene *scene,
                           const struct collider *collider, const double pixels[2], int64_t time)
{
    vector_store(texels[0].numbers, read_vector(scene, &collider->position, time));
    store_quaternion(texels[1].numbers, read_vector(scene, &collider->rotation, time));
    struct vector size = {1, 1, 1};
    if (collider->shape != COLLIDER_PLANE) {
        size = read_vector(scene, &collider->size, time);
        size.z = value_greatest(&collider->size, 2) > 0 ? fmax(size.z, LEAST_SIZE) : ENDLESS;
        size = (struct vector){fmax(size.x, LEAST_SIZE), fmax(size.y, LEAST_SIZE), size.z};
    }
    if (collider->shape == COLLIDER_PICTURE) {
        double pixel = fmin(size.x / pixels[0], size.y / pixels[1]);
        size = (struct vector){pixel * pixels[0], pixel * pixels[1], size.z};
    }
    vector_store(texels[2].numbers, vector_scaled(size, 0.5));
}

static int64_t step_time(const struct scene *scene, int64_t half_steps)
{
    return scene->loop ? llround((double)clock_length(scene) * (double)half_steps /
                                 (2 * stepping_loop_steps(scene)))
                       : half_steps * (STEP / 2);
}

// Attractors as they are in the middle of the step, and colliders at its start.
static void place_all(union texel *texels, const struct prop_table *props,
                      const struct swarm *swarm, int64_t step)
{
    const struct scene *scene = swarm->shop->scene;
    const struct layer *layer = swarm->lineage.layers[props->level];
    const struct emitter *emitter = &layer->emitter;
    const struct attractor *attractors = emitter->attractors.items;
    const struct collider *colliders = emitter->colliders.items;
    int64_t delay = flicks_from_seconds(layer->delay);
    for (int i = 0; i < emitter->attractors.count; i++, texels += ATTRACTOR_TEXELS)
        place_attractor(texels, scene, &attractors[i], delay + step_time(scene, 2 * step + 1));
    for (int i = 0; i < emitter->colliders.count; i++, texels += COLLIDER_TEXELS)
        place_collider(texels, scene, &colliders[i], props->picture_sizes[i],
                       delay + step_time(scene, 2 * step));
    if (props_solid_count(emitter) > emitter->colliders.count) {
        texels[0] = (union texel){.numbers = {0, (float)emitter->floor.height}};
        texels[1] = (union texel){.numbers = {0, 0, 0, 1}};
        texels[2] = (union texel){.numbers = {0.5F, 0.5F, 0.5F}};
    }
}

// A texel holds the distances at the four corners of a square between pixels' centres.
static bool add_field(struct table *table, collider_block *block, const struct image *image,
                      struct error *error)
{
    int greatest = 0;
    for (int i = 0; i < image->width * image->height; i++)
        greatest = image->pixels[4 * i + 3] > greatest ? image->pixels[4 * i + 3] : greatest;
    if (!greatest)
        return error_set(error, STATUS_BAD_INPUT,
                         "a collider is empty: its picture is wholly transparent");
    float *field = distance_field(image->pixels, image->width, image->height, greatest / 2.0);
    if (!field)
        return error_out_of_memory(error);
    int width = image->width + 2 * FIELD_BORDER, height = image->height + 2 * FIELD_BORDER;
    block->first = table->count;
    block->columns = width - 1;
    block->middle[0] = (float)(width - 1) / 2;
    block->middle[1] = (float)(height - 1) / 2;
    block->pixel_share = (float)(2.0 / image->width);
    union texel *texel = table_grow(table, (width - 1) * (height - 1));
    for (int y = 0; texel && y + 1 < height; y++) {
        const float *row = &field[(size_t)y * width], *next = row + width;
        for (int x = 0; x + 1 < width; x++)
            *texel++ = (union texel){.numbers = {row[x], row[x + 1], next[x], next[x + 1]}};
    }
    free(field);
    return true;
}

static void describe_surface(collider_block *block, enum collider_shape shape, double bounce,
                             double friction)
{
    block->shape = shape;
    block->bounce = (float)bounce;
    block->keep = (float)(1 - friction);
    block->grip = (float)(friction / fmax(1 - friction, 1e-6));
}

static bool add_colliders(struct prop_table *props, const struct swarm *swarm,
                          step_source_block *source, struct table *table, struct error *error)
{
    const struct assets *assets = &swarm->shop->assets;
    const struct emitter *emitter = &swarm->lineage.layers[props->level]->emitter;
    const struct collider *collider = emitter->colliders.items;
    for (int i = 0; i < emitter->colliders.count; i++, collider++) {
        collider_block *block = &source->colliders[i];
        describe_surface(block, collider->shape, collider->bounce, collider->friction);
        block->kills = collider->kill;
        if (collider->shape != COLLIDER_PICTURE)
            continue;
        struct image image;
        if (!assets->load_image(assets->user, collider->picture, BIRTH_PICTURE_SIDE,
                                BIRTH_PICTURE_SIDE, FIT_CONTAIN, &image, error))
            return false;
        props->picture_sizes[i][0] = image.width;
        props->picture_sizes[i][1] = image.height;
        bool added = add_field(table, block, &image, error);
        free(image.pixels);
        if (!added)
            return false;
    }
    describe_surface(&source->colliders[emitter->colliders.count], COLLIDER_PLANE,
                     emitter->floor.bounce, emitter->floor.friction);
    return true;
}

static bool add_ring(struct prop_table *props, const struct scene *scene, step_source_block *source,
                     struct table *table)
{
    // Outside a loop, the steps that are needed start and end in the middle of rows.
    uint needed = (uint)(props->steps * source->props_stride / TABLE_WIDTH) + (scene->loop ? 1 : 3);
    uint rows = 1;
    while (rows < needed)
        rows *= 2;
    props->first_row = (table->count + TABLE_WIDTH - 1) / TABLE_WIDTH;
    props->row_count = scene->loop ? needed : rows;
    source->props_first = props->first_row * TABLE_WIDTH;
    source->props_mask = rows * TABLE_WIDTH - 1;
    props->held = calloc(props->row_count, sizeof *props->held);
    for (uint i = 0; props->held && i < props->row_count; i++)
        props->held[i] = INT64_MIN;
    return props->held &&
           table_grow(table, (props->first_row + props->row_count) * TABLE_WIDTH - table->count);
}

bool prop_table_prepare(struct prop_table *props, const struct swarm *swarm, int level,
                        step_source_block *source, struct table *table, struct error *error)
{
    const struct scene *scene = swarm->shop->scene;
    const struct layer *layer = swarm->lineage.layers[level];
    props->level = level;
    props->steps =
        props_kept_steps(scene, (int)(swarm->layer - scene->layers), (int)(layer - scene->layers));
    source->attractor_count = layer->emitter.attractors.count;
    source->collider_count = props_solid_count(&layer->emitter);
    source->props_stride = props_texels(&layer->emitter);
    if (!source->props_stride)
        return true;
    if (!add_colliders(props, swarm, source, table, error))
        return false;
    if (props->steps == 1) {
        source->props_first = table->count;
        union texel *texels = table_grow(table, source->props_stride);
        if (texels)
            place_all(texels, props, swarm, 0);
    } else if (!add_ring(props, scene, source, table)) {
        return error_out_of_memory(error);
    }
    return table->count / TABLE_WIDTH < (uint)swarm->shop->device->texture_limit ||
           error_set(error, STATUS_BAD_INPUT,
                     "a layer and its parents have more picture colliders than this device holds");
}

void prop_table_release(struct prop_table *props)
{
    free(props->held);
}

void prop_table_advance(struct prop_table *props, const struct swarm *swarm, int64_t time)
{
    if (!props->row_count)
        return;
    const struct scene *scene = swarm->shop->scene;
    const struct layer *layer = swarm->lineage.layers[props->level];
    int64_t stride = props_texels(&layer->emitter), in_row = TABLE_WIDTH / stride;
    int64_t last = scene->loop ? (int64_t)props->steps - 1
                               : clock_local(scene, time, layer->delay) / STEP + STEPS_AHEAD;
    int64_t first = last + 1 - (int64_t)props->steps;
    for (int64_t step = first & -in_row; step <= last; step += in_row) {
        uint row = (uint)((uint64_t)(step / in_row) % props->row_count);
        if (props->held[row] == step)
            continue;
        union texel texels[TABLE_WIDTH] = {0};
        for (int64_t i = 0; i < in_row; i++)
            place_all(&texels[i * stride], props, swarm, step + i);
        table_write(swarm->table, props->first_row + row, 1, texels);
        props->held[row] = step;
    }
}
