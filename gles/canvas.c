#include "gles/canvas.h"

#include "gles/storage.h"
#include "gles/view.h"

enum { UNIFORM_BAND = 1, UNIFORM_SIZE_CLASS, UNIFORM_STAGE, UNIFORM_MOST_ALONE };
enum { SOLID_STAGES = 3 };

void band_send(struct band band)
{
    glUniform4ui(UNIFORM_BAND, band.width, band.top, band.rows, band.stride);
}

bool canvas_prepare(struct canvas *canvas, struct device *device, const struct scene *scene,
                    uint stride, size_t block_limit, struct error *error)
{
    canvas->device = device;
    canvas->scene = scene;
    size_t most = (block_limit / sizeof(uint) - QUEUE_HEADER) / QUEUE_CLASSES;
    canvas->chunk_most = most < CHUNK_MOST ? (uint)most : CHUNK_MOST;
    while (canvas->first_solid < scene->layer_count &&
           scene->layers[canvas->first_solid].blend != BLEND_SOLID)
        canvas->first_solid++;

    size_t sums = 2 * sizeof(uvec4) * stride;
    size_t planes = 2 * sizeof(uint) * stride;
    canvas->sums = buffer_create(sums);
    canvas->planes = buffer_create(planes);
    return device_is_well(device, error) && buffer_clear(device, canvas->sums, 0, sums, error) &&
           buffer_clear(device, canvas->planes, 0, planes, error);
}

void canvas_release(struct canvas *canvas)
{
    glDeleteBuffers(3, (GLuint[]){canvas->sums, canvas->planes, canvas->queue});
}

bool canvas_occludes(const struct canvas *canvas, int layer)
{
    return canvas->scene->layers[layer].blend == BLEND_SOLID &&
           layer + 1 < canvas->scene->layer_count;
}

bool canvas_start_band(struct canvas *canvas, struct band band, struct error *error)
{
    size_t plane = band.stride * sizeof(uint);
    return canvas->first_solid + 1 >= canvas->scene->layer_count ||
           buffer_clear(canvas->device, canvas->planes, plane, plane, error);
}

static struct features draw_features(const struct canvas *canvas, const struct swarm *swarm)
{
    const struct scene *scene = canvas->scene;
    int layer = (int)(swarm->layer - scene->layers);
    struct features features = swarm->features;
    features.shutter = scene->shutter > 0;
    features.lens = !value_is_zero(&scene->camera.aperture);
    features.occluded = layer > canvas->first_solid;
    features.occludes = canvas_occludes(canvas, layer);
    features.channel_lanes = canvas->device->channel_lanes && features.blend != BLEND_SOLID;
    features.dense = scene->samples == 1 && features.blend == BLEND_ADD && !features.trail &&
                     swarm->count >= 4 * (uint64_t)scene->width * scene->height;
    return features;
}

static void reserve_queue(struct canvas *canvas, uint length)
{
    if (length > canvas->queue_length) {
        glDeleteBuffers(1, &canvas->queue);
        canvas->queue =
            buffer_create((QUEUE_HEADER + QUEUE_CLASSES * (size_t)length) * sizeof(uint));
        canvas->queue_length = length;
    }
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, STORAGE_QUEUE, canvas->queue);
    glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, canvas->queue);
}

// Every particle once: the small ones as they come, then the large ones that were queued.
static void walk_particles(struct canvas *canvas, const struct swarm *swarm, int lanes)
{
    static const uvec4 empty[QUEUE_CLASSES] = {{0, 0, 1, 0}, {0, 0, 1, 0}, {0, 0, 1, 0}};
    for (struct chunk chunk = {0}; swarm_next_chunk(swarm, &chunk, canvas->chunk_most);) {
        reserve_queue(canvas, chunk.count);
        buffer_write(canvas->queue, 0, sizeof empty, empty);
        glUniform1ui(UNIFORM_SIZE_CLASS, 0);
        dispatch_threads((uint64_t)chunk.count * lanes);
        for (uint size = 0; size < QUEUE_CLASSES; size++) {
            glUniform1ui(UNIFORM_SIZE_CLASS, size + 1);
            glDispatchComputeIndirect((GLintptr)(size * sizeof *empty));
        }
        dispatch_barrier();
    }
}

bool canvas_draw(struct canvas *canvas, struct swarm *swarm, struct band band,
                 struct shutter shutter, struct timer *timer, struct error *error)
{
    struct features features = draw_features(canvas, swarm);
    bool solid = features.blend == BLEND_SOLID;
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, STORAGE_SUMS, canvas->sums);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, STORAGE_PLANES, canvas->planes);
    for (int sample = 0; sample < swarm->samples; sample++) {
        struct shutter part = shutter_part(shutter, sample, swarm->samples);
        timer_mark(timer, features.morph ? PASS_SIMULATE : PASS_DRAW);
        if (!swarm_advance(swarm, shutter, part, error) ||
            !program_use(canvas->device, "draw.comp", &features, error))
            return false;

        timer_mark(timer, PASS_DRAW);
        view_fill(&swarm->block, canvas->scene, swarm->layer, part);
        view_fill_sample(&swarm->block, sample, swarm->samples);
        swarm_send(swarm);
        band_send(band);
        // A team shares the cost of its particle poorly on a CPU, whose threads are few and long.
        glUniform1ui(UNIFORM_MOST_ALONE, canvas->device->software ? 512 : 128);
        for (int stage = 0; stage < (solid ? SOLID_STAGES : 1); stage++) {
            if (solid)
                glUniform1ui(UNIFORM_STAGE, stage);
            walk_particles(canvas, swarm, features.channel_lanes ? 4 : 1);
        }
    }
    return true;
}
