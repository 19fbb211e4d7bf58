#include "gles/system/morph.h"

#include "gles/base/vector.h"
#include "gles/device/storage.h"
#include "gles/system/waves.h"

#include <stdlib.h>
#include <string.h>

static const int64_t STEP = FLICKS / STEP_RATE;

// A dispatch that runs for seconds can be killed by a watchdog, or cut short by llvmpipe.
enum { MOST_STEPS = 256 };

bool cells_prepare(struct cells *cells, layer_block *block, struct table *table,
                   struct error *error)
{
    const struct morph *morph = &cells->layer->morph;
    bool classic = morph->motion == MOTION_CLASSIC;
    bool curled = morph->curl.strength != 0;
    cells->transition = -1;
    cells->features = (struct features){.morph = true,
                                        .classic = classic,
                                        .curl = curled,
                                        .octaves = {curled ? morph->curl.octaves : 0}};
    morph_block *m = &block->morph;
    m->pull = (float)morph->pull;
    m->flight_size = m->flight_opacity = 1;
    if (classic)
        return true;

    vector_store(m->wind, vector_of(morph->wind));
    m->burst = (float)morph->burst;
    m->center[0] = (float)morph->center[0];
    m->center[1] = (float)morph->center[1];
    m->vortex = (float)(morph->vortex / 360);
    m->diffusion = (float)morph->diffusion;
    m->flight_size = (float)morph->flight_size;
    m->flight_opacity = (float)morph->flight_opacity;
    for (int i = 0; i < 2; i++) {
        const struct order *order = i == 0 ? &morph->leave : &morph->land;
        if (order->by == ORDER_MASK &&
            !table_add_mask(table, cells->assets, order->mask,
                            i == 0 ? &m->leave.mask : &m->land.mask, error))
            return false;
    }
    return true;
}

void cells_release(struct cells *cells)
{
    for (int i = 0; i < cells->chunk_count; i++)
        glDeleteBuffers(1, &cells->chunks[i].buffer);
    free(cells->chunks);
    cells->chunks = NULL;
    cells->chunk_count = 0;
    cells->transition = -1;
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
    struct grid grid = landing ? transition->to : transition->from;
    return (struct bounds){
        {grid.left + low[0] * grid.cell, grid.top - (high[1] + 1) * grid.cell},
        {grid.left + (high[0] + 1) * grid.cell, grid.top - low[1] * grid.cell},
    };
}

// A sweep takes the whole stagger to cross what there is of the picture.
static void fill_order(order_block *block, const struct order *order, struct bounds bounds,
                       const struct scene *scene)
{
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
    if (order->by == ORDER_MASK) {
        block->direction[0] = (float)scene->height / (float)scene->width;
        block->direction[1] = -1;
    }
    block->offset = (float)least;
    block->scale = (float)(1 / fmax(order->by == ORDER_RADIUS ? sqrt(farthest) : extent, 1e-9));
    block->stagger = (float)order->stagger;
    block->ragged = (float)order->ragged;
    block->reverse = order->reverse;
}

static void fill_transition(layer_block *block, const struct cells *cells,
                            const struct transition *transition, struct moment moment)
{
    const struct morph *morph = &cells->layer->morph;
    const struct slide *slide = &morph->slides[moment.transition];
    morph_block *m = &block->morph;
    fill_order(&m->leave, &morph->leave, transition_bounds(transition, false), cells->scene);
    fill_order(&m->land, &morph->land, transition_bounds(transition, true), cells->scene);
    vector_store(m->from_grid, (struct vector){transition->from.left, transition->from.top,
                                               transition->from.cell});
    vector_store(m->to_grid,
                 (struct vector){transition->to.left, transition->to.top, transition->to.cell});
    m->scatter = (float)slide->scatter;
    m->gather = (float)slide->gather;
    m->from_none = !slide[0].picture;
    m->to_none = !slide[1].picture;
    m->step_count = (uint)(moment.length / STEP);
    m->scatter_steps = m->to_none ? m->step_count : (uint)llround(slide->scatter * STEP_RATE);
    waves_fill(block->sources[0].waves, &morph->curl,
               maths_hash(cells->layer->seed + moment.transition), 0, 0);
}

// Runs the current program on every particle.
static void run(struct cells *cells, const layer_block *block)
{
    glBufferSubData(GL_UNIFORM_BUFFER, 0, offsetof(layer_block, sources[1]), block);
    for (int i = 0; i < cells->chunk_count; i++) {
        const struct cell_chunk *chunk = &cells->chunks[i];
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, STORAGE_CELLS, chunk->buffer);
        glUniform2ui(0, chunk->first, chunk->count);
        dispatch_threads(chunk->count);
    }
}

static bool give_turns(struct cells *cells, const layer_block *block, struct error *error)
{
    const struct morph *morph = &cells->layer->morph;
    struct features features = {.orders = {morph->leave.by, morph->land.by}};
    if (!program_use(cells->device, "order.comp", &features, error))
        return false;
    run(cells, block);
    return true;
}

static bool load(struct cells *cells, layer_block *block, struct moment moment, struct error *error)
{
    cells_release(cells);
    struct transition transition;
    if (!cells->assets->load_transition(cells->assets->user, &cells->layer->morph,
                                        moment.transition, &transition, error))
        return false;
    fill_transition(block, cells, &transition, moment);

    size_t most = cells->block_limit / (CELL_PLANES * sizeof(vec4));
    most = most < CHUNK_MOST ? most : CHUNK_MOST;
    cells->chunks = calloc(transition.count / most + 1, sizeof *cells->chunks);
    for (size_t first = 0; cells->chunks && first < transition.count; first += most) {
        size_t count = transition.count - first < most ? transition.count - first : most;
        GLuint buffer = buffer_create(count * CELL_PLANES * sizeof(vec4));
        buffer_write(buffer, 0, count * sizeof(struct cell_pair), transition.pairs + first);
        cells->chunks[cells->chunk_count++] = (struct cell_chunk){buffer, (uint)first, (uint)count};
    }
    free(transition.pairs);
    if (!cells->chunks)
        return error_out_of_memory(error);
    cells->transition = moment.transition;
    cells->step = 0;
    cells->simulated = (morph_block){.close_time = -1};
    return device_is_well(cells->device, error) &&
           (cells->features.classic || give_turns(cells, block, error));
}

// The frame's own time picks the transition, and the shutter can't reach back out of it.
static int64_t time_within(struct moment moment, struct shutter frame, int64_t time)
{
    int64_t within = moment.time - (moment.moving ? frame.close - time : 0);
    return within > 0 ? within : 0;
}

static void fill_moment(morph_block *m, struct moment moment, struct shutter frame,
                        struct shutter part)
{
    int64_t open = time_within(moment, frame, part.open);
    int64_t close = time_within(moment, frame, part.close);
    m->open_time = (float)flicks_to_seconds(open);
    m->close_time = (float)flicks_to_seconds(close);
    double start = m->from_none ? m->scatter : 0;
    double length = flicks_to_seconds(moment.length) - start;
    m->progress = !moment.ended ? (float)fmax((m->close_time - start) / fmax(length, 1e-9), 0) : 1;

    // A picture at rest needs no steps.
    m->landed = moment.ended && !m->to_none;
    if (m->landed)
        open = close = 0;
    m->last_step = m->landed ? 0 : (uint)(time_within(moment, frame, frame.open) / STEP);
    m->open_step = (uint)(open / STEP);
    m->close_step = (uint)(close / STEP);
    m->open_share = (float)(open % STEP) / (float)STEP;
    m->close_share = (float)(close % STEP) / (float)STEP;
    m->first_step = 0;
}

static bool is_simulated(const struct cells *cells, const morph_block *m)
{
    const morph_block *done = &cells->simulated;
    return done->open_time == m->open_time && done->close_time == m->close_time &&
           done->open_share == m->open_share && done->close_share == m->close_share &&
           done->crossfade == m->crossfade && done->progress == m->progress;
}

bool cells_advance(struct cells *cells, layer_block *block, struct shutter frame,
                   struct shutter part, struct error *error)
{
    const struct layer *layer = cells->layer;
    struct moment moment =
        timeline_find(&layer->morph, clock_local(cells->scene, frame.close, layer->delay));
    if (moment.transition != cells->transition && !load(cells, block, moment, error))
        return false;

    morph_block *m = &block->morph;
    fill_moment(m, moment, frame, part);
    m->crossfade = -1;
    if (layer->morph.has_crossfade)
        m->crossfade =
            (float)clock_read(cells->scene, &layer->morph.crossfade, part.close, layer->delay)
                .low[0];
    if (is_simulated(cells, m))
        return true;
    if (!program_use(cells->device, "simulate.comp", &cells->features, error))
        return false;

    // The state is kept where the frame's shutter opens, so that every band and sample starts
    // there.
    morph_block wanted = *m;
    if (cells->step > wanted.last_step)
        cells->step = 0;
    while (cells->step + MOST_STEPS < wanted.last_step) {
        m->first_step = cells->step;
        m->last_step = m->open_step = m->close_step = cells->step + MOST_STEPS;
        run(cells, block);
        cells->step = m->last_step;
    }
    cells->simulated = *m = wanted;
    m->first_step = cells->step;
    run(cells, block);
    cells->step = m->last_step;
    return true;
}
