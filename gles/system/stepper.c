#include "gles/system/stepper.h"

#include "gles/base/maths.h"
#include "gles/device/storage.h"
#include "gles/scene/stepping.h"
#include "gles/system/prop_table.h"
#include "gles/system/schedule.h"
#include "gles/system/waves.h"

#include <math.h>
#include <stdlib.h>

static const int64_t STEP = FLICKS / STEP_RATE;
enum { LEAST_BURST_CHUNK = 4096 };

struct store {
    GLuint buffer;
    uint first;     // of the chunk that it holds
    uint64_t visit; // at which it was stepped, or 0 if it never was
};

struct stepper {
    step_block block;
    struct features all, heads; // for step.comp
    struct prop_table props[EMITTER_MAX_DEPTH];
    GLuint program, uniforms, rounds;
    uvec4 *round_arguments;
    uint round_count;

    struct shutter frame, part;
    uint64_t visit;  // counts the changes of those two
    bool has_jumped; // so that many steps may be due

    size_t record_size;
    uint chunk_most;
    struct store scratch;
    size_t kept_count;
    struct store *kept; // for the first chunks
};

static double step_seconds(const struct scene *scene)
{
    return scene->loop ? flicks_to_seconds(clock_length(scene)) / stepping_loop_steps(scene)
                       : 1.0 / STEP_RATE;
}

// Returns how many steps the longest way from a root's birth can take.
static double prepare_sources(struct stepper *stepper, struct swarm *swarm)
{
    const struct scene *scene = swarm->shop->scene;
    double period = (scene->loop ? stepping_loop_steps(scene) : FIELD_STEPS) * step_seconds(scene);
    double steps = 0;
    for (int level = 0; level < swarm->lineage.depth; level++) {
        const struct layer *layer = swarm->lineage.layers[level];
        const struct emitter *emitter = &layer->emitter;
        waves_fill(swarm->block.sources[level].waves, &emitter->turbulence, layer->seed, 0, period);
        step_source_block *source = &stepper->block.sources[level];
        source->least_speed = (float)emitter->hits.least_speed;
        if (!emitter_is_stepped(emitter))
            continue;
        const struct flow *flow = &emitter->flow;
        waves_fill(source->waves, &flow->curl, maths_hash(maths_hash(scene->seed) + flow->seed), 0,
                   period);
        waves_drift(source->waves, flow->drift, period);
        source->onset_rate = (float)(1 / fmax(flow->onset, 1e-9));
        steps += value_greatest(&emitter->life, 0) / step_seconds(scene) + 4;
    }
    return steps;
}

static int pushes_of(const struct emitter *emitter)
{
    const struct formula *formula = emitter->force.formula;
    return emitter->has_force << PUSH_FORCE |
           (formula && formula->depends & ON_VELOCITY) << PUSH_STEERS |
           (emitter->attractors.count > 0) << PUSH_ATTRACTORS;
}

// Gives the features for stepping, and leaves those for reading the result.
static struct features split_features(struct features *features, const struct swarm *swarm)
{
    features->shutter = swarm->shop->scene->shutter > 0;
    struct features stepping = *features;
    stepping.stepping = true;
    stepping.twinkle = false;
    for (int level = 0; level < swarm->lineage.depth; level++) {
        const struct emitter *emitter = &swarm->lineage.layers[level]->emitter;
        const struct collider *colliders = emitter->colliders.items;
        for (int i = 0; i < emitter->colliders.count; i++)
            stepping.colliders[level] |= 1 << colliders[i].shape;
        stepping.collides |= emitter->colliders.count > 0;
        stepping.pushes[level] = pushes_of(emitter);
        const struct curl *curl = &emitter->flow.curl;
        stepping.flows[level] = curl->strength != 0 ? curl->octaves : 0;
        stepping.curl |= curl->strength != 0;
    }
    features->stepped = true;
    features->curl = features->floor = false;
    return stepping;
}

static bool plan_storage(struct stepper *stepper, struct swarm *swarm, double steps)
{
    const struct workshop *shop = swarm->shop;
    const struct features *features = &swarm->all.features;
    stepper->record_size = (STORED_OPEN(features->ancestors) + features->shutter) * sizeof(uvec4);
    // A trail's ids read each other, so they share a chunk.
    uint together = features->trail ? swarm->layer->emitter.trail.segments + 1 : 1;
    size_t most = shop->options.block_limit / stepper->record_size;
    // Bursts that are over are skipped by whole chunks.
    size_t burst = swarm->live.total ? swarm->all.count / swarm->live.total : most;
    burst *= (LEAST_BURST_CHUNK + burst - 1) / burst;
    most = burst < most ? burst : most;
    most = (most < CHUNK_MOST ? most : CHUNK_MOST) / together * together;
    stepper->chunk_most = (uint)(most < swarm->all.count ? most : swarm->all.count);
    swarm->live.stride = stepper->chunk_most;

    size_t chunk_size = stepper->chunk_most * stepper->record_size;
    size_t chunks = (swarm->all.count + stepper->chunk_most - 1) / stepper->chunk_most;
    size_t room = *shop->state_left / chunk_size;
    stepper->kept_count = chunks < room ? chunks : room;
    *shop->state_left -= stepper->kept_count * chunk_size;
    stepper->kept = calloc(stepper->kept_count + 1, sizeof *stepper->kept);

    double cost = stepping_cost(shop->scene, (int)(swarm->layer - shop->scene->layers));
    stepper->block.clock.most = (uint)fmin(swarm_most_steps(swarm), STEPPING_BUDGET / cost);
    stepper->round_count = (uint)(steps / stepper->block.clock.most) + 1;
    stepper->round_arguments = calloc(stepper->round_count + 1, sizeof(uvec4));
    for (uint i = 0; stepper->round_arguments && i <= stepper->round_count; i++)
        stepper->round_arguments[i][1] = stepper->round_arguments[i][2] = 1;
    stepper->rounds = buffer_create((stepper->round_count + 1) * sizeof(uvec4));
    return stepper->kept && stepper->round_arguments;
}

struct stepper *stepper_create(struct swarm *swarm, struct table *table, struct error *error)
{
    struct stepper *stepper = calloc(1, sizeof *stepper);
    if (stepper) {
        stepper->all = split_features(&swarm->all.features, swarm);
        stepper->heads = split_features(&swarm->heads.features, swarm);
        stepper->frame.close = INT64_MIN;
    }
    if (!stepper || !plan_storage(stepper, swarm, prepare_sources(stepper, swarm))) {
        stepper_destroy(stepper);
        error_out_of_memory(error);
        return NULL;
    }
    for (int level = 0; level < swarm->lineage.depth; level++) {
        if (!prop_table_prepare(&stepper->props[level], swarm, level,
                                &stepper->block.sources[level], table, error)) {
            stepper_destroy(stepper);
            return NULL;
        }
    }
    stepper->uniforms = buffer_create(sizeof stepper->block);
    buffer_write(stepper->uniforms, 0, sizeof stepper->block, &stepper->block);
    return stepper;
}

void stepper_destroy(struct stepper *stepper)
{
    if (!stepper)
        return;
    for (size_t i = 0; stepper->kept && i < stepper->kept_count; i++)
        glDeleteBuffers(1, &stepper->kept[i].buffer);
    glDeleteBuffers(3, (GLuint[]){stepper->scratch.buffer, stepper->uniforms, stepper->rounds});
    for (int level = 0; level < EMITTER_MAX_DEPTH; level++)
        prop_table_release(&stepper->props[level]);
    free(stepper->kept);
    free(stepper->round_arguments);
    free(stepper);
}

static void fill_clock(step_clock_block *clock, const struct swarm *swarm, struct shutter frame,
                       struct shutter part)
{
    const struct scene *scene = swarm->shop->scene;
    const struct layer *root = swarm->lineage.layers[0];
    int64_t local = clock_local(scene, part.close, root->delay);
    double seconds = step_seconds(scene);
    clock->interval = (float)(flicks_to_seconds(part.close - part.open) / seconds);
    clock->seconds = (float)seconds;
    clock->rate = (float)(1 / seconds);
    clock->kept_ago = (float)(flicks_to_seconds(part.close - frame.open) / seconds);
    if (scene->loop) {
        double length = (double)clock_length(scene);
        double start = (double)flicks_from_seconds(root->emitter.start[0]) / length;
        clock->loop_steps = (float)stepping_loop_steps(scene);
        clock->loop_start = (float)(start - floor(start));
        clock->close = (float)(fmod((double)local * stepping_loop_steps(scene), length) / length);
        return;
    }
    int64_t beat_ticks = (int64_t)swarm->lineage.tick_rate * 3 / STEP_RATE;
    int64_t ticks = ticks_from_flicks(local, swarm->lineage.tick_rate);
    int64_t beat = ticks / beat_ticks - (ticks % beat_ticks < 0);
    clock->beat = (uint)beat;
    clock->beat_ticks = (uint)beat_ticks;
    clock->ticks_in = (uint)(ticks - beat * beat_ticks);
    clock->tick = (float)(3.0 / (double)beat_ticks);
    clock->close = (float)((double)(local - 3 * STEP * beat) / (double)STEP);
}

bool stepper_advance(struct stepper *stepper, struct swarm *swarm, struct shutter frame,
                     struct shutter part, struct error *error)
{
    const struct emitter *root = &swarm->lineage.layers[0]->emitter;
    if (root->life.forever && emitter_is_stepped(root) &&
        part.close > clock_length(swarm->shop->scene))
        return error_set(error, STATUS_BAD_INPUT,
                         "a particle that lives for ever is stepped only to the clip's end; "
                         "raise \"duration\"");
    stepper->visit += swarm->listing || frame.close != stepper->frame.close ||
                      part.open != stepper->part.open || part.close != stepper->part.close;
    if (frame.close != stepper->frame.close)
        stepper->has_jumped =
            frame.close < stepper->frame.close || frame.close - FLICKS / 4 > stepper->frame.close;
    stepper->frame = frame;
    stepper->part = part;
    for (int level = 0; level < swarm->lineage.depth; level++)
        prop_table_advance(&stepper->props[level], swarm, part.close);
    fill_clock(&stepper->block.clock, swarm, frame, part);
    buffer_write(stepper->uniforms, 0, sizeof stepper->block.clock, &stepper->block.clock);
    glBindBufferBase(GL_UNIFORM_BUFFER, UNIFORMS_STEPS, stepper->uniforms);
    if (!program_use(swarm->shop->device, "step.comp",
                     swarm->listing ? &stepper->heads : &stepper->all, error))
        return false;
    stepper->program = program_current();
    return true;
}

// Only threads that run out of steps ask for the next round, so in sequence most rounds are empty.
static void step_chunk(struct stepper *stepper, const struct swarm *swarm, struct chunk chunk,
                       bool afresh)
{
    bool far = afresh || stepper->has_jumped;
    glUseProgram(stepper->program);
    glUniform2ui(UNIFORM_CHUNK, chunk.first, chunk.count);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, STORAGE_CELLS, chunk.buffer);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, STORAGE_QUEUE, stepper->rounds);
    glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, stepper->rounds);
    stepper->round_arguments[0][0] = (chunk.count + GROUP_SIZE - 1) / GROUP_SIZE;
    buffer_write(stepper->rounds, 0, stepper->round_count * sizeof(uvec4),
                 stepper->round_arguments);
    for (uint round = 0; round < stepper->round_count; round++) {
        glUniform2ui(UNIFORM_ROUND, round + 1, afresh && round == 0);
        glDispatchComputeIndirect((GLintptr)(round * sizeof(uvec4)));
        dispatch_barrier();
        pace_add(swarm->shop->pace, (uint64_t)chunk.count * (far ? stepper->block.clock.most : 1),
                 0);
    }
}

void stepper_find_chunk(struct stepper *stepper, struct swarm *swarm, struct chunk *chunk)
{
    uint64_t left = (swarm->listing ? swarm->heads.count : swarm->all.count) - chunk->first;
    chunk->count = left < stepper->chunk_most ? (uint)left : stepper->chunk_most;
    size_t index = chunk->first / stepper->chunk_most;
    bool is_kept = index < stepper->kept_count && !swarm->listing;
    struct store *store = is_kept ? &stepper->kept[index] : &stepper->scratch;
    bool afresh = !store->visit || store->first != chunk->first || swarm->listing;
    if (!store->buffer)
        store->buffer = buffer_create(stepper->chunk_most * stepper->record_size);
    chunk->buffer = store->buffer;
    if (!afresh && store->visit == stepper->visit)
        return;

    GLuint current = program_current();
    step_chunk(stepper, swarm, *chunk, afresh);
    glUseProgram(current);
    *store = (struct store){store->buffer, chunk->first, swarm->listing ? 0 : stepper->visit};
}
