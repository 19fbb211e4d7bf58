// A morph's particles are the cells of its current transition, stepped by shaders/morph/.
#include "gles/base/vector.h"
#include "gles/device/buffer_window.h"
#include "gles/device/storage.h"
#include "gles/scene/timeline.h"
#include "gles/system/grains.h"
#include "gles/system/morph_footage.h"
#include "gles/system/morph_transfer.h"
#include "gles/system/morph_turns.h"
#include "gles/system/order.h"
#include "gles/system/waves.h"

#include <stdlib.h>
#include <string.h>

static const int64_t STEP = FLICKS / STEP_RATE;

struct morph_state {
    morph_block block;
    morph_block simulated; // the uniforms that the planes were last made with
    int transition;        // -1 before the first is loaded
    int zooming;           // the slide whose hold is loaded in its place, or -1
    double held;           // the share of that hold
    uint step;             // that the stored state is at
    struct cell_chunk *chunks;
    int chunk_count;
    uint chunk_most, planes;
    struct morph_footage footage;
};

static bool is_drawn(const struct value *value)
{
    bool drawn = value->kind != VALUE_KEYS && value->count > 1;
    for (int i = 0; i < value->count; i++)
        drawn = drawn || value->entries[i].low[0] != value->entries[i].high[0];
    return drawn;
}

// Whether its particles at rest are the picture.
static bool tiles(const struct layer *layer)
{
    return layer->shape == SHAPE_SQUARE && !layer->has_size && layer->aspect == 1 &&
           value_is_zero(&layer->angle);
}

static void choose_features(struct swarm *swarm)
{
    const struct layer *layer = swarm->layer;
    const struct morph *morph = &layer->morph;
    struct features *features = &swarm->all.features;
    bool wanders = !value_is_zero(&morph->diffusion);
    features->cells = true;
    features->models = features->normals = morph->has_models;
    features->tinted = morph_is_tinted(morph);
    if (morph->grains > 1) {
        features->grains = (int)sqrt(morph->grains);
        features->unlike_grains = is_drawn(&morph->flight_size) || is_drawn(&morph->flight_opacity);
        features->wanders = wanders;
    }
    swarm->heads = swarm->all;
    swarm->heads.features.every_grain = morph->grains > 1;
    // Dust is meant to have gaps, and what fills them can't glow.
    swarm->gapless = layer->shape == SHAPE_SQUARE && !layer->has_size && !wanders &&
                     value_is_zero(&morph->flight_glow);
}

static bool prepare(struct swarm *swarm, struct table *table, struct error *error)
{
    const struct morph *morph = &swarm->layer->morph;
    struct morph_state *state = swarm->state;
    choose_features(swarm);
    state->planes = morph->grains > 1        ? GRAINED_PLANES
                    : morph_is_tinted(morph) ? TINTED_PLANES
                                             : CELL_PLANES;
    state->planes += morph->has_models ? MODEL_PLANES : 0;
    size_t most = swarm->shop->options.block_limit / (state->planes * sizeof(vec4));
    // A cell takes all of its steps at once, so it costs far more than a particle.
    uint limit = swarm_yields_often(swarm) ? CHUNK_MOST / 128 : CHUNK_MOST;
    state->chunk_most = most < limit ? (uint)most : limit;
    state->transition = -1;
    state->block = (morph_block){.burst = (float)morph->burst,
                                 .center = {(float)morph->center[0], (float)morph->center[1]},
                                 .vortex = (float)(morph->vortex / 360),
                                 .diffusion = (float)(0.65 * value_greatest(&morph->diffusion, 0)),
                                 .pull = (float)morph->pull,
                                 .gloss = (float)morph->gloss,
                                 .jitter = (float)morph->jitter};
    vector_store(state->block.wind, vector_of(morph->wind));
    swarm->stored = true;
    return order_prepare(&state->block.leave, &morph->leave, swarm->shop, table, error) &&
           order_prepare(&state->block.land, &morph->land, swarm->shop, table, error);
}

static void unload(struct swarm *swarm)
{
    struct morph_state *state = swarm->state;
    morph_footage_stop(&state->footage);
    for (int i = 0; i < state->chunk_count; i++) {
        glDeleteBuffers(1, &state->chunks[i].buffer);
        free(state->chunks[i].queues);
    }
    free(state->chunks);
    state->chunks = NULL;
    state->chunk_count = 0;
    state->transition = -1;
}

static void release(struct swarm *swarm)
{
    unload(swarm);
    morph_footage_release(&((struct morph_state *)swarm->state)->footage);
}

static struct cell_chunks cells_of(const struct morph_state *state)
{
    return (struct cell_chunks){state->chunks, state->chunk_count};
}

static void find_chunk(struct swarm *swarm, struct chunk *chunk)
{
    const struct morph_state *state = swarm->state;
    if (swarm->layer->morph.grains > 1) {
        grains_find_chunk(state->chunks, swarm->layer->morph.grains, swarm->listing, chunk);
        return;
    }
    const struct cell_chunk *cells = &state->chunks[chunk->first / state->chunk_most];
    chunk->count = cells->count;
    chunk->buffer = cells->buffer;
}

// Runs a program on every cell. Steps are left out of an abandoned frame, since nothing draws them.
static bool run(struct swarm *swarm, const char *name, const struct features *features, uint steps,
                struct error *error)
{
    const struct morph_state *state = swarm->state;
    if (!program_use(swarm->shop->device, name, features, error))
        return false;
    swarm_send(swarm);
    for (int i = 0; i < state->chunk_count && !(steps > 1 && swarm->shop->pace->abandoned); i++) {
        const struct cell_chunk *cells = &state->chunks[i];
        window_bind(swarm->shop->device, WINDOW_CELLS, STORAGE_CELLS, cells->buffer);
        glUniform2ui(UNIFORM_CHUNK, cells->first, cells->count);
        dispatch_threads(cells->count);
        pace_add(swarm->shop->pace, (uint64_t)cells->count * steps * (features->grains ? 4 : 1), 0);
    }
    return true;
}

static void fill_transition(struct swarm *swarm, const struct transition *transition, int index)
{
    const struct morph *morph = &swarm->layer->morph;
    const struct slide *slide = &morph->slides[index];
    morph_block *m = swarm->state;
    order_fill(&m->leave, &morph->leave, transition, false);
    order_fill(&m->land, &morph->land, transition, true);
    vector_store(m->from_grid, (struct vector){transition->from.left, transition->from.top,
                                               transition->from.cell});
    vector_store(m->to_grid,
                 (struct vector){transition->to.left, transition->to.top, transition->to.cell});
    m->scatter = (float)slide->scatter;
    m->gather = (float)slide->gather;
    m->from_model = transition->on_model[0];
    m->to_model = transition->on_model[1];
    m->tint_pace = slide->moves ? 30 : 0;
    m->from_none = !slide[0].picture;
    m->to_none = !slide[1].picture;
    m->even = morph->flight_even && (m->from_none || m->to_none);
    m->mirrored = morph->flight_mirror && m->from_none;
    m->lingers = m->to_none && (slide->gather == 0 || morph->has_crossfade);
    m->step_count =
        (uint)((flicks_from_seconds(slide->scatter) + flicks_from_seconds(slide->gather)) / STEP);
    m->scatter_steps = m->to_none ? m->step_count : (uint)llround(slide->scatter * STEP_RATE);
    waves_fill(swarm->block.sources[0].waves, &morph->curl, maths_hash(swarm->layer->seed + index),
               0, 0);
}

static bool upload(struct morph_state *state, const struct transition *transition, int grains,
                   struct error *error)
{
    if (transition->count * grains > LAYER_MAX_PARTICLES)
        return error_set(error, STATUS_BAD_INPUT,
                         "%zu cells of %d grains are more than 2^31 particles; lower \"grains\"",
                         transition->count, grains);
    size_t most = state->chunk_most;
    if (!(state->chunks = calloc(transition->count / most + 1, sizeof *state->chunks)))
        return error_out_of_memory(error);
    for (size_t first = 0; first < transition->count; first += most) {
        size_t count = transition->count - first < most ? transition->count - first : most;
        GLuint buffer = buffer_create(count * state->planes * sizeof(vec4));
        buffer_write(buffer, 0, count * sizeof(struct cell_pair), transition->pairs + first);
        for (size_t end = 0; end < 2 && transition->homes[end]; end++)
            buffer_write(buffer, (state->planes - MODEL_PLANES + end) * count * sizeof(vec4),
                         count * sizeof(struct model_home), transition->homes[end] + first);
        state->chunks[state->chunk_count++] =
            (struct cell_chunk){buffer, (uint)first, .count = (uint)count};
    }
    state->block.cell_count = (uint)transition->count;
    return true;
}

static bool find_turns(struct swarm *swarm, struct error *error)
{
    const struct morph *morph = &swarm->layer->morph;
    struct morph_state *state = swarm->state;
    struct features features = {.orders = {morph->leave.by, morph->land.by},
                                .models = morph->has_models,
                                .tinted = morph->has_models && morph_is_tinted(morph),
                                .grains = morph->grains > 1};
    bool found = morph->motion == MOTION_CLASSIC || run(swarm, "order.comp", &features, 1, error);
    for (int i = 0; found && features.grains && i < state->chunk_count; i++)
        found = grains_queue(&state->chunks[i], swarm->shop->device, error);
    return found;
}

static bool load(struct swarm *swarm, struct moment moment, struct error *error)
{
    const struct morph *morph = &swarm->layer->morph;
    const struct assets *assets = &swarm->shop->assets;
    struct morph_state *state = swarm->state;
    unload(swarm);
    struct transition transition;
    state->zooming = timeline_zooming(morph, moment);
    state->held = moment.held;
    if (state->zooming < 0
            ? !assets->load_transition(assets->user, morph, moment.transition, &transition, error)
            : !assets->load_hold(assets->user, morph, state->zooming, moment.held, &transition,
                                 error))
        return false;
    fill_transition(swarm, &transition, moment.transition);
    bool uploaded = upload(state, &transition, morph->grains, error);
    free(transition.pairs);
    if (!uploaded || !device_is_well(swarm->shop->device, error) ||
        !morph_footage_mask(swarm, &state->block, moment.transition, error) ||
        !find_turns(swarm, error) ||
        (state->zooming < 0 &&
         !morph_footage_start(&state->footage, swarm, moment.transition, cells_of(state), error)))
        return false;
    swarm->all.count = swarm->heads.count = transition.count * morph->grains;
    state->transition = moment.transition;
    state->step = 0;
    state->simulated = (morph_block){.close_time = -1};
    return true;
}

// Within a hold, only the cells' colours change.
static bool recolor(struct swarm *swarm, double held, struct error *error)
{
    const struct assets *assets = &swarm->shop->assets;
    struct morph_state *state = swarm->state;
    struct transition hold;
    if (!assets->load_hold(assets->user, &swarm->layer->morph, state->zooming, held, &hold, error))
        return false;
    bool written = true;
    for (int i = 0; written && i < state->chunk_count; i++) {
        const struct cell_chunk *cells = &state->chunks[i];
        written = morph_write_plane(cells, CELL_PAIR, hold.pairs + cells->first,
                                    swarm->shop->device, error);
    }
    free(hold.pairs);
    state->held = held;
    state->simulated = (morph_block){.close_time = -1};
    return written;
}

static bool follow(struct swarm *swarm, struct moment moment, struct error *error)
{
    const struct morph_state *state = swarm->state;
    int zooming = timeline_zooming(&swarm->layer->morph, moment);
    if (moment.transition != state->transition || zooming != state->zooming)
        return load(swarm, moment, error);
    return zooming < 0 || moment.held == state->held || recolor(swarm, moment.held, error);
}

static struct cell_turn turn_of(const morph_block *m, const struct cell_pair *pair, uint turns,
                                bool landing)
{
    const float *grid = landing ? m->to_grid : m->from_grid;
    const uint16_t *cell = landing ? pair->to : pair->from;
    double time = landing ? m->scatter + m->gather * ((turns >> 16) * 0x1p-16 + 1 - m->land.stagger)
                          : m->scatter * ((turns & 0xffff) * 0x1p-16);
    struct cell_turn turn = {(float)(grid[0] + (cell[0] + 0.5) * grid[2]),
                             (float)(grid[1] - (cell[1] + 0.5) * grid[2]), .time = (float)time};
    turn.departure = (struct departure){{pair->from[0], pair->from[1]}, (uint16_t)turns};
    memcpy(turn.color, landing ? pair->to_color : pair->from_color, sizeof turn.color);
    return turn;
}

static bool move_to_model(const struct swarm *swarm, const struct cell_chunk *cells, bool landing,
                          struct cell_turn *turns, struct error *error)
{
    const struct morph_state *state = swarm->state;
    if (!(landing ? state->block.to_model : state->block.from_model))
        return true;
    uint plane = state->planes - MODEL_PLANES + landing;
    struct model_home *homes =
        morph_read_planes(cells, plane, plane + 1, swarm->shop->device, error);
    if (!homes)
        return false;
    for (uint i = 0; i < cells->count; i++) {
        turns[i].x = homes[i].at[0];
        turns[i].y = homes[i].at[1];
        turns[i].z = homes[i].at[2];
    }
    free(homes);
    return true;
}

struct cell_turn *morph_turns(struct swarm *swarm, int transition, bool landing,
                              struct departures *departures, size_t *count, struct error *error)
{
    struct morph_state *state = swarm->state;
    swarm_bind(swarm);
    if (!follow(swarm, (struct moment){transition, .moving = true}, error) ||
        !morph_footage_finish(&state->footage, swarm, landing, departures, error))
        return NULL;
    *count = state->block.cell_count;
    struct cell_turn *turns = malloc((*count + 1) * sizeof *turns);
    bool read = turns;
    if (!turns)
        error_out_of_memory(error);
    for (int i = 0; read && i < state->chunk_count; i++) {
        const struct cell_chunk *cells = &state->chunks[i];
        struct cell_pair *pairs =
            morph_read_planes(cells, CELL_PAIR, CELL_CLOSE, swarm->shop->device, error);
        if (!(read = pairs))
            break;
        const uvec4 *states = (const void *)(pairs + cells->count);
        for (uint j = 0; j < cells->count; j++)
            turns[cells->first + j] = turn_of(&state->block, &pairs[j], states[j][3], landing);
        free(pairs);
        read = move_to_model(swarm, cells, landing, turns + cells->first, error);
    }
    if (read)
        return turns;
    free(turns);
    return NULL;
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
}

static bool is_simulated(const morph_block *m, const morph_block *done)
{
    return done->open_time == m->open_time && done->close_time == m->close_time &&
           done->open_share == m->open_share && done->close_share == m->close_share &&
           done->crossfade == m->crossfade && done->progress == m->progress &&
           done->split.landing == m->split.landing && done->split.first == m->split.first &&
           done->split.end == m->split.end;
}

static bool simulate(struct swarm *swarm, struct error *error)
{
    const struct morph *morph = &swarm->layer->morph;
    struct morph_state *state = swarm->state;
    bool curled = morph->curl.strength != 0;
    const struct features *drawn = &swarm->all.features;
    struct features features = {.tabled = {drawn->tabled[0]},
                                .keyed = {drawn->keyed[0]},
                                .biased = {drawn->biased[0]},
                                .entries = drawn->entries,
                                .formulas = drawn->formulas,
                                .classic = morph->motion == MOTION_CLASSIC,
                                .curl = curled,
                                .octaves = {curled ? morph->curl.octaves : 0},
                                .tinted = drawn->tinted,
                                .models = drawn->models,
                                .grains = morph->grains > 1,
                                .unlike_grains = drawn->unlike_grains};
    state->block.first_step = state->step;
    state->step = state->block.last_step;
    return run(swarm, "simulate.comp", &features,
               state->block.close_step - state->block.first_step + 1, error);
}

static struct moment moment_at(const struct swarm *swarm, int64_t time)
{
    const struct layer *layer = swarm->layer;
    return timeline_find(&layer->morph, clock_local(swarm->shop->scene, time, layer->delay));
}

static bool advance(struct swarm *swarm, struct shutter frame, struct shutter part,
                    struct error *error)
{
    const struct morph *morph = &swarm->layer->morph;
    struct morph_state *state = swarm->state;
    struct moment moment = moment_at(swarm, frame.close);
    if (!follow(swarm, moment, error) ||
        !morph_footage_follow(&state->footage, swarm,
                              clock_local(swarm->shop->scene, frame.close, swarm->layer->delay),
                              error))
        return false;

    morph_block *m = &state->block;
    fill_moment(m, moment, frame, part);
    m->crossfade = morph->has_crossfade
                       ? (float)clock_read(swarm->shop->scene, &morph->crossfade, part.close).low[0]
                       : -1;
    if (morph->grains > 1) {
        m->split = grains_split(m, tiles(swarm->layer),
                                flicks_to_seconds(time_within(moment, frame, frame.open)),
                                flicks_to_seconds(moment.time));
        swarm->all.count =
            grains_select(state->chunks, state->chunk_count, m->split, morph->grains);
    }
    bool recolored = state->footage.has_changed;
    state->footage.has_changed = false;
    if (!recolored && is_simulated(m, &state->simulated))
        return true;

    // The state is kept where the frame's shutter opens, so that every sample starts there. A lone
    // sample keeps it where the shutter closes, which is nearer to the next frame.
    uint opening = m->last_step;
    if (swarm->samples == 1 && swarm->shop->scene->shutter < 360)
        m->last_step = m->close_step;
    state->simulated = *m;
    if (state->step > opening)
        state->step = 0;
    uint most = swarm_most_steps(swarm) / (morph->grains > 1 ? 4 : 1);
    while (state->step + most < opening) {
        m->last_step = m->open_step = m->close_step = state->step + most;
        if (!simulate(swarm, error))
            return false;
    }
    *m = state->simulated;
    return simulate(swarm, error);
}

static uint64_t moment_number(const struct swarm *swarm, int64_t time)
{
    struct moment found = moment_at(swarm, time);
    int zooming = timeline_zooming(&swarm->layer->morph, found);
    if (zooming >= 0)
        return ~((uint64_t)zooming << 41 | (uint64_t)(found.held * 0x1p40));
    return (uint64_t)found.transition << 41 | (found.time + found.ended);
}

const struct system morph_system = {
    sizeof(struct morph_state), sizeof(morph_block), prepare, release, advance, find_chunk,
    .moment = moment_number};
