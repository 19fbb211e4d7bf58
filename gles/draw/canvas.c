#include "gles/draw/canvas.h"

#include "gles/device/buffer_window.h"
#include "gles/device/storage.h"
#include "gles/draw/linker.h"
#include "gles/draw/specks.h"
#include "gles/draw/view.h"

enum { SOLID_STAGES = 3 };

static size_t veil_size(struct band band)
{
    return sizeof(uvec4) * VEIL_CELLS(band.width) * VEIL_CELLS(band.rows);
}

// By their area in pixels at the camera's first target. In a very small frame, a haze would be a
// blur.
static bool has_coarse_specks(const struct scene *scene, const struct layer *layer)
{
    struct eye eye = view_eye(scene, 0);
    double area = (layer->emitter.density + layer->cloud.density) * eye.focal * eye.focal;
    return layer->blend == BLEND_VOLUME && scene->width >= 200 && scene->height >= 200 &&
           area > 0.1 * (double)layer->emitter.count * eye.distance * eye.distance;
}

bool canvas_prepare(struct canvas *canvas, const struct workshop *shop, struct swarm *swarms,
                    struct band largest, struct error *error)
{
    canvas->shop = shop;
    const struct scene *scene = shop->scene;
    size_t most = (shop->options.block_limit / sizeof(uint) - QUEUE_HEADER) / QUEUE_CLASSES;
    canvas->queue_most = most < CHUNK_MOST ? (uint)most : CHUNK_MOST;
    while (canvas->first_solid < scene->layer_count &&
           scene->layers[canvas->first_solid].blend != BLEND_SOLID)
        canvas->first_solid++;

    for (int i = 0; i < scene->layer_count; i++)
        canvas->hazy |= has_coarse_specks(scene, &scene->layers[i]);

    size_t sums = 2 * sizeof(uvec4) * largest.stride + (canvas->hazy ? 4 : 2) * veil_size(largest);
    size_t planes = 2 * sizeof(uint) * largest.stride + sizeof(uvec4);
    canvas->sums = buffer_create(sums);
    canvas->planes = buffer_create(planes);
    return device_is_well(shop->device, error) &&
           buffer_clear(shop->device, canvas->sums, 0, sums, error) &&
           buffer_clear(shop->device, canvas->planes, 0, planes, error) &&
           lighting_prepare(&canvas->lighting, shop, swarms, error);
}

void canvas_release(struct canvas *canvas)
{
    glDeleteBuffers(3, (GLuint[]){canvas->sums, canvas->planes, canvas->queue});
    marks_release(&canvas->marks);
    lighting_release(&canvas->lighting);
}

static bool is_volume(const struct scene *scene, int layer)
{
    return layer >= 0 && layer < scene->layer_count && scene->layers[layer].blend == BLEND_VOLUME;
}

struct drawn canvas_drawn(const struct canvas *canvas, const struct swarm *swarm)
{
    enum blend blend = swarm->layer->blend;
    int layer = (int)(swarm->layer - canvas->shop->scene->layers);
    return (struct drawn){
        blend,
        .occludes = blend == BLEND_SOLID && layer + 1 < canvas->shop->scene->layer_count,
        .veil = swarm->gapless && blend == BLEND_MIX && layer <= canvas->first_solid,
        .haze = canvas->hazy && blend == BLEND_VOLUME,
        .samples = swarm->samples,
        .trace = canvas->trace,
        .continues = blend == BLEND_VOLUME && is_volume(canvas->shop->scene, layer + 1)};
}

bool canvas_start_frame(struct canvas *canvas, struct shutter shutter, struct timer *timer,
                        struct error *error)
{
    timer_mark(timer, PASS_DRAW);
    return lighting_start_frame(&canvas->lighting, shutter, error);
}

// Neighbouring volumes are one, and the first of them puts them all in order.
static bool start_volume(struct canvas *canvas, int layer, struct band band, struct timer *timer,
                         struct error *error)
{
    const struct scene *scene = canvas->shop->scene;
    int end = layer;
    while (is_volume(scene, end))
        end++;
    if (end == layer || is_volume(scene, layer - 1))
        return true;
    timer_mark(timer, PASS_DRAW);
    return lighting_start_volume(&canvas->lighting, layer, end, error) &&
           (!canvas->hazy ||
            buffer_clear(canvas->shop->device, canvas->sums, 2 * sizeof(uvec4) * band.stride,
                         2 * veil_size(band), error));
}

bool canvas_start_band(struct canvas *canvas, struct band band, struct error *error)
{
    size_t plane = band.stride * sizeof(uint);
    return canvas->first_solid + 1 >= canvas->shop->scene->layer_count ||
           buffer_clear(canvas->shop->device, canvas->planes, plane, plane, error);
}

static struct features draw_features(const struct canvas *canvas, const struct swarm *swarm)
{
    const struct scene *scene = canvas->shop->scene;
    int layer = (int)(swarm->layer - scene->layers);
    struct features features = swarm->all.features;
    features.shutter = scene->shutter > 0;
    features.lens = !value_is_zero(&scene->camera.aperture);
    features.smear = features.blend == BLEND_SOLID && scene->solid_blur == SOLID_BLUR_SMOOTH &&
                     (features.shutter || features.lens);
    features.occluded = layer > canvas->first_solid;
    features.occludes = canvas_drawn(canvas, swarm).occludes;
    features.haze = canvas_drawn(canvas, swarm).haze;
    features.veil = canvas_drawn(canvas, swarm).veil;
    features.pooled = canvas->shop->device->merges_atomics && features.blend != BLEND_SOLID;
    lighting_add_features(&canvas->lighting, swarm->layer, &features);
    return features;
}

static void reserve_queue(struct canvas *canvas, uint length)
{
    length = length < canvas->queue_most ? length : canvas->queue_most;
    if (length > canvas->queue_length) {
        glDeleteBuffers(1, &canvas->queue);
        canvas->queue =
            buffer_create((QUEUE_HEADER + QUEUE_CLASSES * (size_t)length) * sizeof(uint));
        canvas->queue_length = length;
    }
}

// Every particle once: the small ones as they come, then the large ones that were queued.
static void walk_particles(struct canvas *canvas, struct swarm *swarm, int walk, int walks)
{
    static const uvec4 empty[QUEUE_CLASSES] = {{0, 0, 1, 0}, {0, 0, 1, 0}, {0, 0, 1, 0}};
    // llvmpipe would cut short a thread that drew a huge particle alone, so its lists never fill.
    uint most = canvas->shop->device->software ? canvas->queue_most : PACE_PIECE;
    for (struct chunk chunk = {0}; swarm_next_chunk(swarm, &chunk, swarm->all.count, most);) {
        reserve_queue(canvas, chunk.count);
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, STORAGE_QUEUE, canvas->queue);
        glUniform1ui(UNIFORM_QUEUE_LENGTH, canvas->queue_length);
        glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, canvas->queue);
        buffer_write(canvas->queue, 0, sizeof empty, empty);
        glUniform1ui(UNIFORM_SIZE_CLASS, 0);
        dispatch_threads(chunk.count);
        for (uint size = 0; size < QUEUE_CLASSES; size++) {
            glUniform1ui(UNIFORM_SIZE_CLASS, size + 1);
            glDispatchComputeIndirect((GLintptr)(size * sizeof *empty));
        }
        dispatch_barrier();
        double share = (double)(chunk.first + chunk.count) / (double)swarm->all.count;
        pace_add(canvas->shop->pace, chunk.count, (walk + share) / walks);
    }
}

// The most pixels that a thread walks by itself. Each member of a team works out the particle
// again, which pays only on a GPU, and most where particles are too few to keep it busy.
static uint most_alone(const struct canvas *canvas, const struct swarm *swarm)
{
    bool few = swarm->all.count < 32768;
    return canvas->shop->device->software ? 512 : few ? 24 : 128;
}

static bool smooth(struct canvas *canvas, const char *name, struct band band, struct error *error)
{
    if (!program_use(canvas->shop->device, name, NULL, error))
        return false;
    band_send(band);
    dispatch_pixels((int)VEIL_CELLS(band.width), (int)VEIL_CELLS(band.rows));
    return true;
}

static bool start_program(struct canvas *canvas, const struct swarm *swarm, struct band band,
                          const struct features *features, struct error *error)
{
    canvas->trace.is_known = false;
    if (!program_use(canvas->shop->device, "draw.comp", features, error))
        return false;
    band_send(band);
    glUniform1ui(UNIFORM_MOST_ALONE, most_alone(canvas, swarm));
    return true;
}

// The stages are those of shaders/draw/solid.glsl.
static void draw_solid(struct canvas *canvas, struct swarm *swarm, struct band band, int sample)
{
    enum { DEPTHS, IDS, SHADE_BY_ID, SHADE_BY_DEPTH };
    bool notes_ties = canvas->shop->device->has_windows;
    size_t note = 2 * sizeof(uint) * band.stride;
    if (notes_ties)
        buffer_write(canvas->planes, note, sizeof(uint), &(uint){0});
    for (int stage = DEPTHS; stage <= SHADE_BY_ID; stage++) {
        bool untied = stage == IDS && notes_ties && !buffer_read_word(canvas->planes, note);
        stage += untied;
        glUniform1ui(UNIFORM_STAGE, untied ? SHADE_BY_DEPTH : stage);
        walk_particles(canvas, swarm, sample * SOLID_STAGES + stage, swarm->samples * SOLID_STAGES);
    }
}

static bool draw_specks(struct canvas *canvas, struct marking marking, bool *left_some,
                        struct error *error)
{
    struct features few = *marking.features;
    few.specks = true;
    marking.features = &few;
    if (marks_suit(canvas->shop, &few)) {
        bool drawn = marks_draw(&canvas->marks, &marking, error);
        *left_some = marking.left_some;
        return drawn;
    }
    if (!start_program(canvas, marking.swarm, marking.band, &few, error))
        return false;
    reserve_queue(canvas, 1);
    *left_some = !specks_draw(marking.swarm, marking.sample, canvas->queue);
    return true;
}

static bool draw_sample(struct canvas *canvas, struct swarm *swarm, struct band band, int sample,
                        struct error *error)
{
    struct features features = draw_features(canvas, swarm);
    bool *mixed = &canvas->mixed[swarm->layer - canvas->shop->scene->layers];
    bool specks = !*mixed && specks_are_likely(swarm, &features);
    struct marking marking = {swarm,
                              &features,
                              band,
                              .sums = canvas->sums,
                              .planes = canvas->planes,
                              .sample = sample,
                              .after_specks = specks,
                              .trace = &canvas->trace};
    if (specks && !draw_specks(canvas, marking, mixed, error))
        return false;
    if (specks && !*mixed)
        return true;
    if (marks_suit(canvas->shop, &features))
        return marks_draw(&canvas->marks, &marking, error);

    if (!start_program(canvas, swarm, band, &features, error))
        return false;
    if (features.blend == BLEND_SOLID) {
        draw_solid(canvas, swarm, band, sample);
        return true;
    }
    if (canvas->shop->device->has_windows)
        glUniform1ui(UNIFORM_STAGE, specks);
    walk_particles(canvas, swarm, sample, swarm->samples);
    return true;
}

bool canvas_draw(struct canvas *canvas, struct swarm *swarm, struct band band,
                 struct shutter shutter, struct timer *timer, struct error *error)
{
    struct features features = draw_features(canvas, swarm);
    if (!start_volume(canvas, (int)(swarm->layer - canvas->shop->scene->layers), band, timer,
                      error))
        return false;
    if (features.veil && !buffer_clear(canvas->shop->device, canvas->sums,
                                       2 * sizeof(uvec4) * band.stride, veil_size(band), error))
        return false;
    canvas->trace = (struct trace){.is_known = !swarm->layer->emitter.links.present};
    window_bind(canvas->shop->device, WINDOW_SUMS, STORAGE_SUMS, canvas->sums);
    window_bind(canvas->shop->device, WINDOW_PLANES, STORAGE_PLANES, canvas->planes);
    for (int sample = 0; sample < swarm->samples; sample++) {
        struct shutter part = shutter_part(shutter, sample, swarm->samples);
        timer_mark(timer, swarm->stored ? PASS_SIMULATE : PASS_DRAW);
        if (!swarm_advance(swarm, shutter, part, error))
            return false;

        timer_mark(timer, PASS_DRAW);
        view_fill(swarm, part);
        view_fill_sample(&swarm->block, sample, swarm->samples);
        swarm_send(swarm);
        lighting_send(&canvas->lighting, swarm, part.close);
        if (!draw_sample(canvas, swarm, band, sample, error) ||
            !linker_draw(swarm, &features, band, part, error))
            return false;
    }
    if (features.haze && !canvas_drawn(canvas, swarm).continues)
        return smooth(canvas, "haze.comp", band, error);
    return !features.veil || smooth(canvas, "veil.comp", band, error);
}
