#include "gles/draw/raster.h"

#include "gles/device/storage.h"
#include "gles/draw/view.h"
#include "shaders/morph/morph_layout.h"

enum { FACES = 6, FACE_INDICES = 6, CELL_ATTRIBUTES = 3 };

static void prepare_geometry(struct raster *raster)
{
    glGenVertexArrays(1, &raster->vertex_array);
    glBindVertexArray(raster->vertex_array);
    GLushort indices[FACES * FACE_INDICES];
    for (int i = 0; i < FACES * FACE_INDICES; i++) // a flat shape is the first face: the front
        indices[i] = (GLushort)((i / FACE_INDICES ^ 1) * 4 + (int[]){0, 1, 2, 2, 1, 3}[i % 6]);
    glGenBuffers(1, &raster->indices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, raster->indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
    raster->command = buffer_create(5 * sizeof(GLuint));
    for (GLuint i = 0; i < CELL_ATTRIBUTES; i++) {
        glVertexAttribFormat(i, 4, GL_FLOAT, GL_FALSE, 0);
        glVertexBindingDivisor(i, 1);
    }
}

bool raster_prepare(struct raster *raster, const struct workshop *shop, struct error *error)
{
    raster->shop = shop;
    const struct scene *scene = shop->scene;
    if (!device_has_extension("GL_EXT_color_buffer_float") ||
        !device_has_extension("GL_EXT_float_blend"))
        return error_set(error, STATUS_DEVICE,
                         "this device can't blend into a float target, which --pipeline raster "
                         "needs; --pipeline compute doesn't");
    prepare_geometry(raster);
    raster->color = texture_create(GL_RGBA32F, 1, scene->width, scene->height);
    raster->depth = texture_create(GL_DEPTH_COMPONENT32F, 1, scene->width, scene->height);
    glGenFramebuffers(1, &raster->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, raster->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, raster->color, 0);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, raster->depth, 0);
    return device_is_well(shop->device, error);
}

void raster_release(struct raster *raster)
{
    glDeleteFramebuffers(1, &raster->framebuffer);
    glDeleteTextures(2, (GLuint[]){raster->color, raster->depth});
    glDeleteBuffers(2, (GLuint[]){raster->indices, raster->command});
    glDeleteVertexArrays(1, &raster->vertex_array);
}

static void start_layer(const struct raster *raster, const struct layer *layer)
{
    glBindFramebuffer(GL_FRAMEBUFFER, raster->framebuffer);
    glViewport(0, 0, raster->shop->scene->width, raster->shop->scene->height);
    glDepthMask(GL_TRUE);
    glClear(GL_COLOR_BUFFER_BIT | (layer == raster->shop->scene->layers ? GL_DEPTH_BUFFER_BIT : 0));
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(layer->blend == BLEND_SOLID);
    glBlendFunc(GL_ONE, GL_ONE);
    (layer->blend == BLEND_ADD ? glEnable : glDisable)(GL_BLEND);
    glFrontFace(GL_CW); // the top row is first
    (layer->shape == SHAPE_CUBE ? glEnable : glDisable)(GL_CULL_FACE);

    glBindVertexArray(raster->vertex_array);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, raster->command);
}

bool raster_draw(struct raster *raster, struct swarm *swarm, struct shutter shutter,
                 struct timer *timer, struct error *error)
{
    struct features features = swarm->all.features;
    features.raster = true;
    timer_mark(timer, PASS_SIMULATE);
    if (!swarm_advance(swarm, shutter, shutter, error) ||
        !program_use(raster->shop->device, "particle.vert", &features, error))
        return false;

    timer_mark(timer, PASS_DRAW);
    swarm->block.sample_share = 1;
    view_fill(swarm, shutter);
    swarm_send(swarm);
    texture_bind(TEXTURE_RASTER, 0);
    start_layer(raster, swarm->layer);
    for (GLuint i = 0; i < CELL_ATTRIBUTES; i++)
        (features.cells ? glEnableVertexAttribArray : glDisableVertexAttribArray)(i);
    GLuint indices = FACE_INDICES * (swarm->layer->shape == SHAPE_CUBE ? FACES : 1);
    for (struct chunk chunk = {0}; swarm_next_chunk(swarm, &chunk, swarm->all.count, CHUNK_MOST);) {
        for (GLuint i = 0; chunk.buffer && i < CELL_ATTRIBUTES; i++)
            glBindVertexBuffer(i, chunk.buffer,
                               (GLintptr)((CELL_CLOSE + i) * sizeof(vec4) * chunk.count),
                               sizeof(vec4));
        GLuint command[5] = {indices, chunk.count};
        buffer_write(raster->command, 0, sizeof command, command);
        glDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_SHORT, NULL);
        pace_add(raster->shop->pace, 16 * (uint64_t)chunk.count,
                 chunk.first / (double)swarm->all.count);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    texture_bind(TEXTURE_RASTER, raster->color);
    return true;
}
