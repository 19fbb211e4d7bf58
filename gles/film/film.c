#include "gles/film/film.h"

#include "gles/base/maths.h"
#include "gles/device/buffer_window.h"
#include "gles/device/storage.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    BAND_PIXEL_BYTES = 40, // in the largest of a band's buffers
    BAND_ROW_MULTIPLE = 16,
};

static const struct area EVERYWHERE = {0, 0, SCENE_MAX_SIDE, SCENE_MAX_SIDE};

static bool wants(const struct film *film, enum frame_form form)
{
    return film->forms >> form & 1;
}

static bool keeps_hue(const struct film *film)
{
    return film->scene->highlights == HIGHLIGHTS_HUE && (film->light || film->blooms);
}

static bool prepare_gradient(struct film *film, struct error *error)
{
    const struct scene *scene = film->scene;
    const struct background *background = &scene->background;
    film_block *block = &film->block;
    double across = maths_cos(background->angle);
    double down = -maths_sin(background->angle);
    double length = fabs(across) * scene->width + fabs(down) * scene->height;
    if (background->radial) {
        across = down = 2;
        length = sqrt(scene->width * scene->width + scene->height * scene->height);
    }
    block->gradient_direction[0] = (float)(across / length);
    block->gradient_direction[1] = (float)(down / length);
    block->gradient_offset[0] = (float)(1 - scene->width) / 2;
    block->gradient_offset[1] = (float)(1 - scene->height) / 2;

    // Twice where it is one colour, since a curve has two keys at least.
    struct table table = {0};
    for (int i = background->gradient.count > 1; i < 2; i++)
        table_add_entries(&table, &background->gradient, 1, 0, &block->gradient_first,
                          &block->gradient_count);
    block->gradient_first = 0;
    block->gradient_count = table.count / 3;
    for (uint i = 0; i < block->gradient_count && i < MOST_STOPS; i++) {
        memcpy(block->stop_colors[i], &table.texels[3 * (size_t)i], sizeof(vec4));
        memcpy(block->stop_keys[i], &table.texels[3 * (size_t)i + 2], sizeof(vec4));
    }
    bool uploaded = table_upload(&table, &film->table, error);
    free(table.texels);
    return uploaded;
}

static bool prepare_picture(struct film *film, const struct assets *assets, struct error *error)
{
    const struct scene *scene = film->scene;
    if (scene->width > film->device->texture_limit || scene->height > film->device->texture_limit)
        return error_set(error, STATUS_DEVICE,
                         "this device takes a background picture of at most %d pixels a side",
                         film->device->texture_limit);
    struct image image;
    if (!assets->load_image(assets->user, scene->background.picture, scene->width, scene->height,
                            scene->background.fit, &image, error))
        return false;
    uint32_t *frame = calloc((size_t)scene->width * scene->height, sizeof *frame);
    for (size_t y = 0; frame && y < (size_t)image.height; y++)
        memcpy(&frame[(y + (scene->height - image.height) / 2) * scene->width +
                      (scene->width - image.width) / 2],
               &image.pixels[4 * y * image.width], 4 * (size_t)image.width);
    free(image.pixels);
    if (!frame)
        return error_out_of_memory(error);
    film->picture = texture_create(GL_R32UI, 1, scene->width, scene->height);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, scene->width, scene->height, GL_RED_INTEGER,
                    GL_UNSIGNED_INT, frame);
    free(frame);
    struct screen screen = {scene->background.picture, scene->width, scene->height,
                            .fit = scene->background.fit};
    film->reel = assets->open_reel(assets->user, &screen);
    return true;
}

static bool follow_picture(struct film *film, struct error *error)
{
    const struct scene *scene = film->scene;
    const struct shot *shot = reel_find_for_frame(film->reel, scene, film->time, error);
    if (shot && shot->is_new) {
        const struct image *image = &shot->patch.image;
        texture_bind(TEXTURE_PICTURE, film->picture);
        glTexSubImage2D(GL_TEXTURE_2D, 0, (scene->width - image->width) / 2,
                        (scene->height - image->height) / 2, image->width, image->height,
                        GL_RED_INTEGER, GL_UNSIGNED_INT, image->pixels);
    }
    return shot;
}

// Lays out a band's pixel buffer, and returns its size in words.
static uint plan_pixels(struct film *film)
{
    film_block *block = &film->block;
    struct yuv_layout yuv = frame_yuv(film->scene->width, film->band_rows);
    block->band_pixels = film->scene->width * film->band_rows;
    block->deep_at = block->band_pixels;
    block->half_at = block->deep_at + 2 * block->band_pixels * wants(film, FRAME_RGBA16);
    block->yuv_at = block->half_at + 2 * block->band_pixels * wants(film, FRAME_HALF);
    block->yuv_stride = yuv.stride[0] / 4;
    block->chroma_words = (uint)(yuv.offset[1] / 16);
    return block->yuv_at + (wants(film, FRAME_YUV420) ? (uint)(yuv.size / 4) : 0);
}

static bool prepare_bands(struct film *film, size_t block_limit, struct error *error)
{
    const struct scene *scene = film->scene;
    size_t strips = (scene->height + BAND_ROW_MULTIPLE - 1) / BAND_ROW_MULTIPLE;
    size_t most = block_limit / ((size_t)BAND_PIXEL_BYTES * BAND_ROW_MULTIPLE * scene->width);
    film->band_count = (int)(most > 0 ? (strips + most - 1) / most : strips);
    film->band_rows = (int)((strips + film->band_count - 1) / film->band_count) * BAND_ROW_MULTIPLE;
    film->pixels = buffer_create(plan_pixels(film) * sizeof(uint));

    film->exposures = calloc(film->band_count, sizeof *film->exposures);
    if (!film->exposures)
        return error_out_of_memory(error);
    // A lone layer goes straight to pixels.
    int kept = film->blooms ? film->band_count : scene->layer_count > 1;
    size_t planes = film->surface + film->light;
    for (int i = 0; i < kept; i++)
        film->exposures[i] = buffer_create(planes * film->block.band_pixels * sizeof(vec4));
    return true;
}

bool film_prepare(struct film *film, struct device *device, const struct scene *scene,
                  const struct assets *assets, const struct renderer_options *options,
                  struct error *error)
{
    film->device = device;
    film->scene = scene;
    film->forms = options->forms;
    film->raster = options->pipeline == PIPELINE_RASTER;
    film->blooms = !value_is_zero(&scene->bloom.strength) && scene->layer_count > 0;
    for (int i = 0; i < scene->layer_count; i++) {
        const struct layer *layer = &scene->layers[i];
        film->surface |= layer->blend != BLEND_ADD;
        film->light |= layer->blend == BLEND_ADD || layer->light.present || layer->lit ||
                       value_greatest(&layer->intensity, 0) > 1 ||
                       value_greatest(&scene->exposure, 0) > 0;
    }
    film->block = (film_block){
        .matte = {options->matte[0], options->matte[1], options->matte[2]},
        .bloom_threshold = (float)scene->bloom.threshold,
        .rolloff = (float)scene->rolloff,
        .whiten = (float)scene->whiten,
        .dither = scene->dither ? 0.9F : 0,
    };
    film->stale = EVERYWHERE;
    film->uniforms = buffer_create(sizeof film->block);
    if (film->blooms)
        pyramid_prepare(&film->pyramid, device, scene, &film->block);
    return prepare_bands(film, options->block_limit, error) &&
           (!scene->background.has_gradient || prepare_gradient(film, error)) &&
           (!scene->background.picture || prepare_picture(film, assets, error));
}

void film_release(struct film *film)
{
    if (film->exposures)
        glDeleteBuffers(film->band_count, film->exposures);
    free(film->exposures);
    glDeleteBuffers(2, (GLuint[]){film->uniforms, film->pixels});
    glDeleteTextures(2, (GLuint[]){film->table, film->picture});
    reel_close(&film->reel);
    pyramid_release(&film->pyramid);
}

struct band film_band(const struct film *film, int index)
{
    int top = index * film->band_rows;
    int left = film->scene->height - top;
    return (struct band){index, film->scene->width, top,
                         left < film->band_rows ? left : film->band_rows, film->block.band_pixels};
}

bool film_start_frame(struct film *film, int64_t time, struct error *error)
{
    const struct scene *scene = film->scene;
    film->time = time;
    film->exposed_band = -1;
    struct value_entry color = clock_read(scene, &scene->background.color, time);
    film->inked = (struct area){0};
    for (int i = 0; i < 4; i++) {
        if (film->reel || film->block.background[i] != (float)color.low[i])
            film->stale = EVERYWHERE;
        film->block.background[i] = (float)color.low[i];
    }
    if (film->blooms)
        film->block.bloom_strength = (float)clock_read(scene, &scene->bloom.strength, time).low[0];
    buffer_write(film->uniforms, 0, sizeof film->block, &film->block);
    glBindBufferBase(GL_UNIFORM_BUFFER, UNIFORMS_FILM, film->uniforms);
    return !film->reel || follow_picture(film, error);
}

static bool start_pass(struct film *film, const char *name, struct band band,
                       const struct features *features, struct error *error)
{
    if (!program_use(film->device, name, features, error))
        return false;
    window_bind(film->device, WINDOW_FILM, STORAGE_FILM,
                film->exposures[film->blooms ? band.index : 0]);
    window_bind(film->device, WINDOW_PIXELS, STORAGE_PIXELS, film->pixels);
    if (!features->resolve)
        window_bind(film->device, WINDOW_BLOOM, STORAGE_BLOOM, film->pyramid.buffer);
    texture_bind(TEXTURE_TABLE, film->table);
    texture_bind(TEXTURE_PICTURE, film->picture);
    band_send(band);
    return true;
}

// What isn't developed needs none of the features of developing, so scenes share that program.
static struct features expose_features(const struct film *film, const struct drawn *drawn,
                                       bool first, bool develops)
{
    const struct background *background = &film->scene->background;
    return (struct features){
        .surface = film->surface,
        .light = film->light,
        .first = first,
        .resolve = drawn != NULL,
        .raster = drawn && film->raster && !drawn->laid.way,
        .overlay = drawn ? drawn->laid.way : OVERLAY_NONE,
        .blend = drawn ? drawn->blend : 0,
        .occludes = drawn && drawn->occludes,
        .veil = drawn && drawn->veil,
        .haze = drawn && drawn->haze,
        .uncarried = drawn && drawn->trace.is_known && !drawn->trace.carried,
        .develop = develops,
        .bloom = develops && film->blooms,
        .hue = keeps_hue(film),
        .onto = develops && background->light == BACKGROUND_LIGHT_ADD &&
                !scene_is_transparent(film->scene),
        .gradient = !develops || !background->has_gradient ? GRADIENT_NONE
                    : background->radial                   ? GRADIENT_RADIAL
                                                           : GRADIENT_STRAIGHT,
        .gaps = develops && background->has_gradient && film->device->has_windows &&
                        film->block.gradient_count <= MOST_STOPS
                    ? (int)film->block.gradient_count - 1
                    : 0,
        .picture = develops && background->picture,
        .deep = develops && wants(film, FRAME_RGBA16),
        .half = develops && wants(film, FRAME_HALF),
    };
}

static void dispatch_area(const struct film *film, struct band band, struct area area)
{
    if (!film->device->has_windows || film->band_count > 1)
        area = EVERYWHERE;
    if (film->device->has_windows)
        glUniform2ui(UNIFORM_CORNER, area.left, area.top);
    dispatch_pixels((area.right < band.width ? area.right : band.width) - area.left,
                    (area.bottom < band.rows ? area.bottom : band.rows) - area.top);
}

bool film_expose(struct film *film, struct band band, int layer, struct drawn drawn,
                 struct error *error)
{
    const struct scene *scene = film->scene;
    const struct layer *own = &scene->layers[layer];
    struct features features = expose_features(film, &drawn, film->exposed_band != band.index,
                                               layer + 1 == scene->layer_count && !film->blooms);
    if (drawn.laid.blank && !features.first && !features.develop)
        return true;
    if (!start_pass(film, "expose.comp", band, &features, error))
        return false;
    film->exposed_band = band.index;
    // A volume has several layers, so each has had its own intensity.
    double gain =
        (drawn.blend == BLEND_VOLUME ? 1 : clock_read(scene, &own->intensity, film->time).low[0]) *
        maths_exp2(clock_read(scene, &scene->exposure, film->time).low[0]);
    glUniform2f(UNIFORM_EXPOSING, (float)gain, 1.0F / (float)drawn.samples);
    film->inked = area_union(film->inked, drawn.trace.is_known ? drawn.trace.area : EVERYWHERE);
    film->stale = area_union(film->stale, film->inked);
    dispatch_area(film, band, film->stale);
    return true;
}

static bool deliver(struct film *film, struct band band, struct slot *slot, struct error *error)
{
    const film_block *block = &film->block;
    if (wants(film, FRAME_YUV420)) {
        timer_mark(&slot->timer, PASS_CONVERT);
        if (!program_use(film->device, "yuv.comp", NULL, error))
            return false;
        band_send(band);
        dispatch_pixels((int)block->yuv_stride / 2, (band.rows + 1) / 2);
    }
    timer_mark(&slot->timer, PASS_READ_BACK);
    const uint words[FRAME_FORM_COUNT] = {[FRAME_RGBA16] = block->deep_at,
                                          [FRAME_HALF] = block->half_at,
                                          [FRAME_YUV420] = block->yuv_at};
    for (int form = 0; form < FRAME_FORM_COUNT; form++)
        slot_receive(slot, form, film->pixels, words[form] * sizeof(uint), band, film->band_rows);
    return true;
}

static bool develop(struct film *film, struct band band, struct slot *slot, struct error *error)
{
    timer_mark(&slot->timer, PASS_RESOLVE);
    struct features features = expose_features(film, NULL, film->scene->layer_count == 0, true);
    if (!start_pass(film, "expose.comp", band, &features, error))
        return false;
    dispatch_area(film, band, EVERYWHERE);
    return deliver(film, band, slot, error);
}

bool film_finish_band(struct film *film, struct band band, struct slot *slot, struct error *error)
{
    if (!film->blooms)
        return (film->scene->layer_count > 0 ? deliver : develop)(film, band, slot, error);

    timer_mark(&slot->timer, PASS_BLOOM);
    struct features features = {
        .surface = film->surface, .light = film->light, .hue = keeps_hue(film)};
    if (!start_pass(film, "gather.comp", band, &features, error))
        return false;
    dispatch_pixels((int)film->block.bloom_size[0],
                    ((band.rows - 1) >> film->block.bloom_shift) + 1);
    return true;
}

bool film_finish_frame(struct film *film, struct slot *slot, struct error *error)
{
    film->stale = film->inked;
    if (!film->blooms)
        return true;
    bool done = pyramid_blur(&film->pyramid, error);
    for (int i = 0; done && i < film->band_count; i++)
        done = develop(film, film_band(film, i), slot, error);
    return done;
}
