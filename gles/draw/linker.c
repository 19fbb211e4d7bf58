#include "gles/draw/linker.h"

#include "gles/base/maths.h"
#include "gles/device/storage.h"
#include "gles/draw/line_strips.h"
#include "gles/scene/neighbours.h"

#include <math.h>
#include <stdlib.h>

enum { ENDS_RUN = 1 << 16, BATCH_STRIPS = 1 << 16 };

struct linking {
    struct swarm *swarm;
    struct band band;
    double distance, width, tint[4];

    link_end_block *ends; // of the particles that show
    uint32_t end_count;

    uint most; // lines, and strips, in a batch
    uint line_count, strip_count;
    uint64_t pixels;
    line_block *lines;
    uvec4 *strips;
};

static double smoothed(double x)
{
    x = x < 1 ? x : 1;
    return x > 0 ? x * x * (3 - 2 * x) : 0;
}

static bool keep_ends(struct linking *linking, const link_end_block *ends, uint count)
{
    const struct emitter *emitter = &linking->swarm->layer->emitter;
    link_end_block *kept = realloc(linking->ends, (linking->end_count + count) * sizeof *kept);
    if (!kept)
        return false;
    linking->ends = kept;
    for (uint i = 0; i < count; i++) {
        link_end_block end = ends[i];
        if (end.color[3] > 0 && emitter->links.ease > 0 && !emitter->life.forever)
            end.color[3] *= (float)smoothed(end.close[3] / emitter->links.ease);
        if (end.color[3] > 0 && isfinite(end.close[0] + end.close[1] + end.close[2]))
            kept[linking->end_count++] = end;
    }
    return true;
}

static bool read_ends(struct linking *linking, bool shutter, struct error *error)
{
    struct swarm *swarm = linking->swarm;
    struct device *device = swarm->shop->device;
    struct features features = swarm->all.features;
    features.shutter = shutter;
    size_t room = swarm->shop->options.block_limit / sizeof(link_end_block);
    uint most = room < ENDS_RUN ? (uint)room : ENDS_RUN;
    bool read = program_use(device, "link_ends.comp", &features, error);
    for (struct chunk chunk = {0};
         read && swarm_next_chunk(swarm, &chunk, swarm->all.count, most);) {
        size_t size = chunk.count * sizeof(link_end_block);
        GLuint buffer = buffer_create(size);
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, STORAGE_RECORDS, buffer);
        dispatch_threads(chunk.count);
        const link_end_block *ends =
            glMapBufferRange(GL_SHADER_STORAGE_BUFFER, 0, (GLsizeiptr)size, GL_MAP_READ_BIT);
        read = device_is_well(device, error) &&
               ((ends && keep_ends(linking, ends, chunk.count)) || error_out_of_memory(error));
        glDeleteBuffers(1, &buffer);
    }
    return read;
}

static GLuint bind_copy(int binding, const void *items, size_t size)
{
    GLuint buffer = buffer_create(size);
    buffer_write(buffer, 0, size, items);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, buffer);
    return buffer;
}

static void draw_batch(struct linking *linking)
{
    if (linking->strip_count == 0)
        return;
    const GLuint buffers[] = {
        bind_copy(STORAGE_CELLS, linking->lines, linking->line_count * sizeof(line_block)),
        bind_copy(STORAGE_QUEUE, linking->strips, linking->strip_count * sizeof(uvec4))};
    glUniform2ui(UNIFORM_CHUNK, 0, linking->strip_count);
    dispatch_threads(linking->strip_count);
    glDeleteBuffers(2, buffers);
    pace_add(linking->swarm->shop->pace, linking->pixels, 1);
    linking->line_count = linking->strip_count = 0;
    linking->pixels = 0;
}

static bool add_link(void *user, uint32_t first, uint32_t second, double distance)
{
    struct linking *linking = user;
    const struct swarm *swarm = linking->swarm;
    const link_end_block *from = &linking->ends[first], *to = &linking->ends[second];
    double shown = smoothed((1 - distance / linking->distance) / swarm->layer->emitter.links.fade) *
                   fminf(from->color[3], to->color[3]);
    const double *tint = linking->tint;
    line_block line;
    if (!line_project(&swarm->block, from, to, linking->width,
                      (double[]){tint[0], tint[1], tint[2], tint[3] * shown}, &line))
        return true;
    line.rounding = (float)(maths_hash(maths_hash(first) + second) >> 8) / (1 << 24);

    struct line_walk walk = line_walk_start(&line, linking->band);
    for (bool listed = false; line_walk_next(&walk, linking->strips[linking->strip_count]);) {
        if (!listed)
            linking->lines[linking->line_count++] = line;
        uint *strip = linking->strips[linking->strip_count++];
        strip[0] |= linking->line_count - 1;
        linking->pixels += (uint64_t)strip[2] * strip[3];
        listed = linking->strip_count < linking->most && linking->pixels < PACE_PIECE;
        if (!listed)
            draw_batch(linking);
    }
    return true;
}

static bool draw_pairs(struct linking *linking, const struct features *drawing, int64_t time,
                       struct error *error)
{
    const struct workshop *shop = linking->swarm->shop;
    size_t room = shop->options.block_limit / sizeof(line_block);
    linking->most = room < BATCH_STRIPS ? (uint)room : BATCH_STRIPS;
    linking->lines = malloc(linking->most * sizeof(line_block));
    linking->strips = malloc(linking->most * sizeof(uvec4));
    struct neighbours *pairs = neighbours_create(linking->ends, sizeof(link_end_block),
                                                 linking->end_count, linking->distance);
    uint64_t all_pairs = (uint64_t)linking->end_count * linking->end_count / 2;
    struct features features = {.blend = drawing->blend, .occluded = drawing->occluded};
    bool drawn = false;
    if (!pairs || !linking->lines || !linking->strips) {
        error_out_of_memory(error);
    } else if (all_pairs > LINKS_MAX_PAIRS &&
               neighbours_count(pairs, LINKS_MAX_PAIRS) > LINKS_MAX_PAIRS) {
        error_set(error, STATUS_BAD_INPUT,
                  "links: at %g s, more than %d million pairs of particles are within %g of each "
                  "other, which is the limit; lower \"distance\" or \"count\"",
                  flicks_to_seconds(time), LINKS_MAX_PAIRS / 1000000, linking->distance);
    } else if (program_use(shop->device, "lines.comp", &features, error)) {
        band_send(linking->band);
        drawn = neighbours_walk(pairs, add_link, linking);
        draw_batch(linking);
    }
    neighbours_destroy(pairs);
    free(linking->lines);
    free(linking->strips);
    return drawn;
}

bool linker_draw(struct swarm *swarm, const struct features *drawing, struct band band,
                 struct shutter part, struct error *error)
{
    const struct scene *scene = swarm->shop->scene;
    const struct links *links = &swarm->layer->emitter.links;
    if (!links->present)
        return true;
    struct value_entry color = clock_read(scene, &links->color, part.close);
    struct linking linking = {
        swarm,
        band,
        .distance = clock_read(scene, &links->distance, part.close).low[0],
        .width = clock_read(scene, &links->width, part.close).low[0],
        .tint = {srgb_to_linear(color.low[0]), srgb_to_linear(color.low[1]),
                 srgb_to_linear(color.low[2]),
                 color.low[3] * clock_read(scene, &links->opacity, part.close).low[0] *
                     swarm->block.sample_share},
    };
    bool drawn = linking.distance * linking.width * linking.tint[3] == 0 ||
                 (read_ends(&linking, drawing->shutter, error) &&
                  draw_pairs(&linking, drawing, part.close, error));
    free(linking.ends);
    return drawn;
}
