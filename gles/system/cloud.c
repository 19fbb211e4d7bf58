// A points layer keeps one file's points on the device: see shaders/cloud/.
#include "gles/base/srgb_byte.h"
#include "gles/base/vector.h"
#include "gles/device/storage.h"
#include "gles/scene/model_points.h"
#include "gles/system/swarm.h"
#include "shaders/cloud/cloud_layout.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct cloud_state {
    cloud_block block;
    int file;           // that is on the device, or -1
    int64_t time, step; // of the last frame, and from the one before
    double covering_size;
    size_t fullest;
    GLuint *chunks;
    size_t chunk_count, chunk_length;
};

struct plane {
    void **items; // which may be NULL
    uint words;
    uint *place;
};

enum { PLANE_COUNT = 6, RECORD_BYTES = 32 };

static bool prepare(struct swarm *swarm, struct table *table, struct error *error)
{
    (void)table, (void)error;
    struct cloud_state *state = swarm->state;
    state->file = -1;
    state->time = INT64_MAX;
    state->step = clock_shutter(swarm->shop->scene, 1).close;
    for (int i = 0; i < 4; i++)
        state->block.plain_color[i] = (float)swarm->layer->cloud.plain_color[i];
    swarm->stored = true;
    swarm->heads = swarm->all;
    return true;
}

static void release(struct swarm *swarm)
{
    struct cloud_state *state = swarm->state;
    if (state->chunks)
        glDeleteBuffers((GLsizei)state->chunk_count, state->chunks);
    free(state->chunks);
    state->chunks = NULL;
    state->file = -1;
}

static void drop(void **items)
{
    free(*items);
    *items = NULL;
}

static void drop_unused(const struct swarm *swarm, struct point_set *set)
{
    const struct layer *layer = swarm->layer;
    if (!layer->lit && !layer->light.present)
        drop((void **)&set->normals);
    if (set->linear)
        drop((void **)&set->colors);
    if (layer->has_size || layer->cloud.density > 0)
        drop((void **)&set->sizes);
    if (layer->cloud.file_count == 1 && swarm->shop->scene->shutter == 0)
        drop((void **)&set->velocities);
}

static void paint_plain(struct point_set *set, const double color[4])
{
    const uint8_t plain[3] = {share_byte(color[0]), share_byte(color[1]), share_byte(color[2])};
    for (size_t i = 0; set->colors && set->only_alpha && i < set->count; i++) {
        memcpy(set->colors[i], plain, sizeof plain);
        set->colors[i][3] = share_byte(set->colors[i][3] / 255.0 * color[3]);
    }
}

// Into a word each, at the start of their own array.
static void pack_normals(struct point_set *set)
{
    for (size_t i = 0; set->normals && i < set->count; i++) {
        float *normal = set->normals[i];
        vector_store(normal, vector_unit((struct vector){normal[0], normal[1], normal[2]},
                                         (struct vector){0}));
        uint32_t word = normal_pack(normal);
        memcpy((char *)set->normals + i * sizeof word, &word, sizeof word);
    }
}

// The points that have been sent are freed, so that a CPU, whose buffers are in the same memory,
// never holds the cloud twice.
static GLuint send_chunk(const struct plane *planes, size_t first, size_t count, size_t words)
{
    GLuint buffer = buffer_create(count * words * sizeof(uint));
    for (const struct plane *plane = planes; plane < planes + PLANE_COUNT; plane++) {
        size_t size = plane->words * sizeof(uint);
        if (!*plane->items)
            continue;
        buffer_write(buffer, *plane->place * count * sizeof(uint), count * size,
                     (char *)*plane->items + first * size);
        void *shrunk = first ? realloc(*plane->items, first * size) : NULL;
        *plane->items = shrunk ? shrunk : *plane->items;
    }
    return buffer;
}

static bool send_points(struct swarm *swarm, struct point_set *set, struct error *error)
{
    struct cloud_state *state = swarm->state;
    cloud_block *block = &state->block;
    uint position_at, words = 0;
    const struct plane planes[PLANE_COUNT] = {
        {(void **)&set->positions, 3, &position_at},
        {(void **)&set->colors, 1, &block->color_at},
        {(void **)&set->linear, 4, &block->linear_at},
        {(void **)&set->sizes, 1, &block->size_at},
        {(void **)&set->velocities, 3, &block->velocity_at},
        {(void **)&set->normals, 1, &block->normal_at},
    };
    for (const struct plane *plane = planes; plane < planes + PLANE_COUNT; plane++) {
        *plane->place = *plane->items ? words : 0;
        words += *plane->items ? plane->words : 0;
    }

    // A chunk's records, and its queue, must fit in a block too.
    size_t bytes = words * sizeof(uint);
    size_t length =
        swarm->shop->options.block_limit / (bytes > RECORD_BYTES ? bytes : RECORD_BYTES);
    state->chunk_length = length = length < CHUNK_MOST ? length : CHUNK_MOST;
    state->chunk_count = (set->count + length - 1) / length;
    if (!(state->chunks = calloc(state->chunk_count + 1, sizeof *state->chunks)))
        return error_out_of_memory(error);
    for (size_t i = state->chunk_count; i-- > 0;) {
        size_t first = i * length, left = set->count - first;
        state->chunks[i] = send_chunk(planes, first, left < length ? left : length, words);
        if (!device_is_well(swarm->shop->device, error))
            return error_prefix(error, "%zu points need %zu MiB: ", set->count,
                                set->count * bytes >> 20);
    }
    swarm->all.count = swarm->heads.count = set->count;
    return true;
}

// The file that is wanted after this one, if frames go on as they have.
static int next_file(const struct swarm *swarm, int file)
{
    const struct scene *scene = swarm->shop->scene;
    const struct cloud_state *state = swarm->state;
    const struct cloud *cloud = &swarm->layer->cloud;
    int next =
        cloud_turn_at(scene, (int)(swarm->layer - scene->layers), state->time + state->step).file;
    return next != file                   ? next
           : file + 1 < cloud->file_count ? file + 1
           : cloud->repeats               ? 0
                                          : file;
}

static bool change_file(struct swarm *swarm, int file, struct error *error)
{
    const struct assets *assets = &swarm->shop->assets;
    struct cloud_state *state = swarm->state;
    struct cloud_points points;
    release(swarm);
    if (!assets->load_cloud(assets->user, (int)(swarm->layer - swarm->shop->scene->layers), file,
                            next_file(swarm, file), &points, error))
        return false;
    state->covering_size = points.covering_size;
    state->fullest = points.fullest;
    drop_unused(swarm, &points.set);
    paint_plain(&points.set, swarm->layer->cloud.plain_color);
    pack_normals(&points.set);
    swarm->all.features.normals = points.set.normals != NULL;
    swarm->all.features.dense =
        swarm->layer->cloud.density > 0 && swarm->layer->blend == BLEND_VOLUME;
    bool sent = send_points(swarm, &points.set, error);
    point_set_clear(&points.set);
    state->file = sent ? file : -1;
    return sent;
}

static bool advance(struct swarm *swarm, struct shutter frame, struct shutter part,
                    struct error *error)
{
    const struct scene *scene = swarm->shop->scene;
    const struct layer *layer = swarm->layer;
    struct cloud_state *state = swarm->state;
    if (frame.close > state->time)
        state->step = frame.close - state->time;
    state->time = frame.close;
    struct cloud_turn turn = cloud_turn_at(scene, (int)(layer - scene->layers), frame.close);
    if (turn.file != state->file && !change_file(swarm, turn.file, error))
        return false;

    cloud_block *block = &state->block;
    int64_t local = clock_local(scene, frame.close, layer->delay);
    for (int end = 0; end < 2; end++) {
        int64_t shift = (end ? part.open : part.close) - frame.close;
        block->travel[end] =
            (float)(flicks_to_seconds(turn.since + shift) * layer->cloud.velocity_scale);
        block->ages[end] = (float)fmax(flicks_to_seconds(local + shift), 0);
    }
    block->life = (float)flicks_to_seconds(clock_length(scene));
    double area = layer->cloud.density / fmax((double)state->fullest, 1);
    block->size = (float)(area > 0 ? sqrt(area / swarm->unit_area) : state->covering_size);
    block->size_scale = (float)clock_read(scene, &layer->cloud.size_scale, part.close).low[0];
    return true;
}

static void find_chunk(struct swarm *swarm, struct chunk *chunk)
{
    const struct cloud_state *state = swarm->state;
    uint64_t left = swarm->all.count - chunk->first;
    chunk->count = (uint)(left < state->chunk_length ? left : state->chunk_length);
    chunk->buffer = state->chunks[chunk->first / state->chunk_length];
}

static uint64_t moment(const struct swarm *swarm, int64_t time)
{
    const struct scene *scene = swarm->shop->scene;
    const struct layer *layer = swarm->layer;
    if (swarm->formulas || layer->shape == SHAPE_SPRITE || !value_is_zero(&layer->spin))
        return (uint64_t)time;
    struct cloud_turn turn = cloud_turn_at(scene, (int)(layer - scene->layers), time);
    return (uint64_t)turn.since * (uint64_t)layer->cloud.file_count + (uint64_t)turn.file;
}

const struct system cloud_system = {sizeof(struct cloud_state),
                                    sizeof(cloud_block),
                                    prepare,
                                    release,
                                    advance,
                                    find_chunk,
                                    .moment = moment};
