#include "gles/draw/lighting.h"

#include "gles/device/storage.h"

_Static_assert(MOST_LIGHTS == SCENE_MAX_LIGHTS, "the shaders have room for every light");

// Every device has textures of this many layers and columns.
enum { MOST_SLICES = 256, MOST_COLUMNS = 2048 };

static uint cells_along(const struct scene *scene, double at_1080p, double least, double most)
{
    double fine = fmin(fmax(fmin(scene->width, scene->height) / 1080.0, 0.125), 1.5);
    return (uint)fmin(fmax(round(at_1080p * fine * scene->volume.detail), least), most);
}

// Their sizes follow the preset and the resolution, and never the device.
static void plan_grids(struct lighting *lighting)
{
    const struct scene *scene = lighting->shop->scene;
    bool has_volume = false, has_lit = false;
    for (int i = 0; i < scene->layer_count; i++) {
        has_volume |= scene->layers[i].blend == BLEND_VOLUME;
        has_lit |= scene->layers[i].lit;
    }
    if (has_volume) {
        double fineness =
            fmin(cells_along(scene, 270, 16, MOST_COLUMNS) / fmin(scene->width, scene->height),
                 (MOST_COLUMNS - 3) / fmax(scene->width, scene->height));
        lighting->block.camera.fineness = (float)fineness;
        lighting->camera = (struct depth_grid){
            GRID_CAMERA,
            {(uint)(scene->width * fineness) + 3, (uint)(scene->height * fineness) + 3},
            .slices = cells_along(scene, 192, 96, MOST_SLICES)};
    }
    uint side = cells_along(scene, 512, 32, MOST_COLUMNS);
    for (int i = 0; has_lit && i < scene->lights.count; i++)
        lighting->lamps[i] = (struct depth_grid){
            GRID_LAMP, {side, side}, .slices = cells_along(scene, 384, 64, MOST_SLICES)};
    side = cells_along(scene, 128, 32, MOST_SLICES);
    if (has_lit && !value_is_zero(&scene->ambient))
        lighting->surround = lighting->openness =
            (struct depth_grid){GRID_SURROUND, {side, side}, .slices = side};
}

enum { GRID_COUNT = MOST_LIGHTS + 3 };

static struct depth_grid *grid_at(struct lighting *lighting, int index)
{
    struct depth_grid *others[] = {&lighting->camera, &lighting->surround, &lighting->openness};
    return index < MOST_LIGHTS ? &lighting->lamps[index] : others[index - MOST_LIGHTS];
}

bool lighting_prepare(struct lighting *lighting, const struct workshop *shop, struct swarm *swarms,
                      struct error *error)
{
    const struct scene *scene = shop->scene;
    lighting->shop = shop;
    lighting->swarms = swarms;
    plan_grids(lighting);
    size_t total = 0, largest = 0;
    for (int i = 0; i < GRID_COUNT; i++) {
        size_t bytes = depth_grid_bytes(grid_at(lighting, i));
        total += bytes;
        largest = bytes > largest ? bytes : largest;
        if (bytes > 0)
            depth_grid_allocate(grid_at(lighting, i));
    }
    if (total == 0)
        return true;

    struct eye eye = view_eye(scene, 0);
    lighting->center = scene->volume.has_center
                           ? vector_of(scene->volume.center)
                           : vector_plus(eye.place.origin, eye.place.axes[2], eye.distance);
    lighting->size = scene->volume.has_size
                         ? scene->volume.size
                         : fmax(fmax(scene->width, scene->height) * eye.distance / eye.focal, 1e-3);
    lighting->block.scatter = (float)scene->volume.scatter;
    lighting->block.inverse_reach = (float)(2 / lighting->size);
    depth_grid_describe(&lighting->camera, &lighting->block.camera);
    lighting->uniforms = buffer_create(sizeof lighting->block);

    size_t size =
        (largest + 15 < shop->options.block_limit ? largest + 15 : shop->options.block_limit) / 16 *
        16;
    lighting->sums = (struct grid_sums){buffer_create(size), size};
    if (!device_is_well(shop->device, error))
        return error_prefix(
            error, "light and volumes need %zu MiB here, and less with a lower volume.detail: ",
            (total + size) >> 20);
    return buffer_clear(shop->device, lighting->sums.buffer, 0, size, error);
}

void lighting_release(struct lighting *lighting)
{
    for (int i = 0; i < GRID_COUNT; i++)
        glDeleteTextures(1, &grid_at(lighting, i)->texture);
    glDeleteBuffers(2, (GLuint[]){lighting->sums.buffer, lighting->uniforms});
}

static void place_grid(const struct lighting *lighting, const struct depth_grid *grid,
                       struct placement frame, struct placement layer, grid_block *block)
{
    for (int i = 0; i < 3; i++)
        frame.axes[i] = vector_scaled(frame.axes[i], 2 / lighting->size);
    frame.origin = lighting->center;
    view_fill_rows(block->rows, frame, layer);
    depth_grid_describe(grid, block);
    block->is_focused = grid->kind == GRID_LAMP;
    block->fineness = (float)(BOX_SHARE * grid->columns[0] / lighting->size);
}

static void fill_layer(struct lighting *lighting, const struct swarm *swarm, int64_t time)
{
    const struct scene *scene = lighting->shop->scene;
    const struct layer *layer = swarm->layer;
    light_block *block = &lighting->block;
    struct placement place = view_placement(scene, layer, time), eye = view_eye(scene, time).place;
    for (int i = 0; i < scene->lights.count; i++) {
        struct placement frame = lighting->lamp_frames[i];
        place_grid(lighting, &lighting->lamps[i], frame, place, &block->lamps[i].grid);
        for (int axis = 0; axis < 3; axis++)
            block->lamps[i].toward[axis] = (float)-vector_dot(eye.axes[axis], frame.axes[2]);
    }
    place_grid(lighting, &lighting->surround,
               (struct placement){.axes = {VECTOR_X, VECTOR_Y, VECTOR_Z}}, place, &block->surround);
    block->gain = (float)clock_read(scene, &layer->intensity, lighting->shutter.close).low[0];
    block->shadow = (float)layer->shadow;
    block->anisotropy = (float)layer->anisotropy;
    block->unit_area = (float)swarm->unit_area;
}

static void send_block(const struct lighting *lighting)
{
    buffer_write(lighting->uniforms, 0, sizeof lighting->block, &lighting->block);
    glBindBufferBase(GL_UNIFORM_BUFFER, UNIFORMS_LIGHT, lighting->uniforms);
}

void lighting_send(struct lighting *lighting, const struct swarm *swarm, int64_t time)
{
    if (!swarm->layer->lit && swarm->layer->blend != BLEND_VOLUME)
        return;
    fill_layer(lighting, swarm, time);
    send_block(lighting);
    depth_grid_bind(&lighting->camera, TEXTURE_CAMERA);
    depth_grid_bind(&lighting->openness, TEXTURE_SURROUND);
    for (int i = 0; i < MOST_LIGHTS; i++)
        depth_grid_bind(&lighting->lamps[i], TEXTURE_LAMPS + i);
}

void lighting_add_features(const struct lighting *lighting, const struct layer *layer,
                           struct features *features)
{
    features->lamps = layer->lit ? lighting->shop->scene->lights.count : 0;
    features->ambient = layer->lit && lighting->openness.texture;
}

static bool deposit(struct lighting *lighting, struct swarm *swarm, enum grid_kind kind,
                    const grid_block *target, struct piece piece, struct error *error)
{
    const struct workshop *shop = lighting->shop;
    struct features features = swarm->all.features;
    features.grid = kind == GRID_CAMERA ? GRID_CAMERA : GRID_LAMP;
    features.shutter = shop->scene->shutter > 0;
    features.lens = !value_is_zero(&shop->scene->camera.aperture);
    if (!swarm_advance(swarm, lighting->shutter, lighting->shutter, error) ||
        !program_use(shop->device, "deposit.comp", &features, error))
        return false;
    view_fill(swarm, lighting->shutter);
    swarm_send(swarm);
    fill_layer(lighting, swarm, lighting->shutter.close);
    lighting->block.target = *target;
    send_block(lighting);
    piece_send(piece, lighting->sums);
    for (struct chunk chunk = {0}; swarm_next_chunk(swarm, &chunk, swarm->all.count, PACE_PIECE);) {
        dispatch_threads(chunk.count);
        pace_add(shop->pace, chunk.count, 0);
    }
    return true;
}

// The target is the part of the block that describes the grid, which differs for each layer.
static bool fill_grid(struct lighting *lighting, struct depth_grid *grid, const grid_block *target,
                      int first, int end, struct error *error)
{
    for (struct piece piece = {0}; depth_grid_next_piece(grid, lighting->sums, &piece);) {
        for (struct swarm *swarm = lighting->swarms + first; swarm < lighting->swarms + end;
             swarm++) {
            bool counts =
                grid->kind == GRID_CAMERA || (swarm->layer->lit && swarm->layer->shadow > 0);
            if (counts && !deposit(lighting, swarm, grid->kind, target, piece, error))
                return false;
        }
        depth_grid_describe(grid, &lighting->block.target);
        send_block(lighting);
        if (!depth_grid_accumulate(grid, lighting->shop->device, lighting->sums, piece, error))
            return false;
        pace_add(lighting->shop->pace, (uint64_t)piece.count * grid->slices / 8, 0);
    }
    return true;
}

// Its third axis runs away from the light. The other two turn smoothly as the light moves, except
// through one direction, below and behind, where few lights go.
static struct placement lamp_frame(struct vector toward)
{
    const struct vector pole = {0.36, 0.8, 0.48}, across = {0.8, 0, -0.6};
    struct vector between = vector_unit(vector_plus(toward, pole, 1), across);
    struct vector right = vector_plus(across, between, -2 * vector_dot(across, between));
    return (struct placement){
        .axes = {right, vector_cross(toward, right), vector_scaled(toward, -1)}};
}

static void store_color(vec3 linear, struct value_entry color, double intensity)
{
    for (int i = 0; i < 3; i++)
        linear[i] = (float)(srgb_to_linear(color.low[i]) * color.low[3] * intensity);
}

bool lighting_start_frame(struct lighting *lighting, struct shutter shutter, struct error *error)
{
    if (!lighting->uniforms)
        return true;
    const struct scene *scene = lighting->shop->scene;
    light_block *block = &lighting->block;
    lighting->shutter = shutter;
    lighting->ordered = -1;
    struct placement eye = view_eye(scene, shutter.close).place;
    block->middle = (float)vector_dot(eye.axes[2], vector_plus(lighting->center, eye.origin, -1));
    store_color(block->ambient, clock_read(scene, &scene->ambient, shutter.close), 1);

    const struct lamp *lamps = scene->lights.items;
    for (int i = 0; i < scene->lights.count; i++) {
        struct value_entry toward = clock_read(scene, &lamps[i].direction, shutter.close);
        lighting->lamp_frames[i] = lamp_frame(vector_unit(vector_of(toward.low), VECTOR_Z));
        store_color(block->lamps[i].color, clock_read(scene, &lamps[i].color, shutter.close),
                    clock_read(scene, &lamps[i].intensity, shutter.close).low[0]);
        if (!fill_grid(lighting, &lighting->lamps[i], &block->lamps[i].grid, 0, scene->layer_count,
                       error))
            return false;
    }
    depth_grid_describe(&lighting->surround, &block->surround);
    return !lighting->surround.texture ||
           (fill_grid(lighting, &lighting->surround, &block->surround, 0, scene->layer_count,
                      error) &&
            depth_grid_surround(&lighting->surround, &lighting->openness, lighting->shop->device,
                                error));
}

bool lighting_start_volume(struct lighting *lighting, int first, int end, struct error *error)
{
    if (lighting->ordered == first)
        return true;
    lighting->ordered = first;
    return fill_grid(lighting, &lighting->camera, &lighting->block.camera, first, end, error);
}
