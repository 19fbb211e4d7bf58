// An emitter's particles are a formula of id and time, or are stepped: see shaders/emitter/.
#include "gles/base/vector.h"
#include "gles/scene/stepping.h"
#include "gles/system/birth_model.h"
#include "gles/system/birth_picture.h"
#include "gles/system/birth_reel.h"
#include "gles/system/route_table.h"
#include "gles/system/schedule.h"
#include "gles/system/sites.h"
#include "gles/system/stepper.h"
#include "gles/system/waves.h"

struct emitter_state {
    schedule_block schedule;
    uint generations, bursts;  // the latter is their place in the table
    struct stepper *stepper;   // NULL unless it or an ancestor is stepped
    struct birth_reel *births; // NULL unless its root is born on a video
    struct sites *sites;       // NULL unless its root is a morph
};

static int emitter_traits(const struct emitter *emitter)
{
    const bool traits[] = {
        [TRAIT_CONE] = !value_is_zero(&emitter->speed),
        [TRAIT_RADIAL] = !value_is_zero(&emitter->radial_speed),
        [TRAIT_TURNED_BIRTH] = !value_is_zero(&emitter->birth.rotation),
        [TRAIT_SURFACE] = emitter->birth.surface,
        [TRAIT_COLORED_BIRTH] =
            (emitter->birth.shape == BIRTH_PICTURE || emitter->birth.shape == BIRTH_MODEL) &&
            emitter->birth.colored,
        [TRAIT_DRAG] = !value_is_zero(&emitter->drag),
        [TRAIT_ORBIT] = !value_is_zero(&emitter->orbit.speed),
        [TRAIT_FLOOR] = emitter->floor.present,
        [TRAIT_INHERIT_VELOCITY] = emitter->inherit_velocity != 0,
        [TRAIT_INHERIT_COLOR] = emitter->parent >= 0 && emitter->inherit_color,
        [TRAIT_STEPPED] = emitter_is_stepped(emitter),
        [TRAIT_EVEN] = emitter->density > 0 && emitter->parent < 0,
        [TRAIT_ON_HIT] = emitter->spawn == SPAWN_HIT,
        [TRAIT_ON_PATH] = emitter->parent >= 0 && emitter->spawn == SPAWN_PATH,
    };
    int bits = 0;
    for (size_t i = 0; i < sizeof traits; i++)
        bits |= traits[i] << i;
    return bits;
}

// A few of the lattice's spacings, which is enough to hide its rows.
static uint birth_jitter(const struct emitter *emitter)
{
    const struct birth *birth = &emitter->birth;
    int dimensions = 2;
    if (birth->shape == BIRTH_LINE || (birth->shape == BIRTH_RING && birth->inner == 1))
        dimensions = 1;
    else if (birth->shape != BIRTH_DISC && birth->shape != BIRTH_RING && !birth->surface)
        dimensions += value_greatest(&birth->size, 2) > 0;
    dimensions += emitter->start[1] != emitter->start[0];
    double spacing = maths_exp2(-maths_log2(fmax((double)emitter->count, 1)) / dimensions);
    return (uint)(fmin(3 * spacing, 1) * UINT32_MAX);
}

static void prepare_source(source_block *source, const struct emitter *emitter)
{
    source->count = (uint)emitter->count;
    source->hits = emitter->hits.count;
    source->birth_jitter = emitter->density > 0 ? birth_jitter(emitter) : 0;
    source->count_share = (float)(1 / fmax((double)emitter->count, 1));
    source->inherit_velocity = (float)emitter->inherit_velocity;
    source->inner = (float)emitter->birth.inner;
    vector_store(source->wind, vector_of(emitter->wind));
    vector_store(source->orbit_axis, vector_unit(vector_of(emitter->orbit.axis), VECTOR_Z));
    vector_store(source->orbit_center, vector_of(emitter->orbit.center));
    source->orbit_falloff = (float)emitter->orbit.falloff;
    source->floor_height = (float)emitter->floor.height;
    source->floor_bounce = (float)emitter->floor.bounce;
    source->floor_keep = (float)(1 - emitter->floor.friction);
    double step = fmax(value_greatest(&emitter->life, 0), 1e-3) / TURBULENCE_STEPS;
    source->turbulence_step = (float)step;
    source->turbulence_rate = (float)(1 / step);
}

static bool prepare(struct swarm *swarm, struct table *table, struct error *error)
{
    const struct scene *scene = swarm->shop->scene;
    struct emitter_state *state = swarm->state;
    struct features *features = &swarm->all.features;
    if (!birth_reel_create(&state->births, swarm, error))
        return false;
    features->filmed = state->births != NULL;
    for (int level = 0; level < swarm->lineage.depth; level++) {
        const struct emitter *emitter = &swarm->lineage.layers[level]->emitter;
        source_block *source = &swarm->block.sources[level];
        prepare_source(source, emitter);
        features->traits[level] |= emitter_traits(emitter);
        features->traits[level] |= emitter_is_untimed(scene, emitter) << TRAIT_UNTIMED;
        features->births[level] = emitter->birth.shape;
        features->octaves[level] =
            emitter->turbulence.strength != 0 ? emitter->turbulence.octaves : 0;
        features->curl |= features->octaves[level] > 0;
        swarm->stored |= emitter_is_stepped(emitter);
        features->floor |= emitter->floor.present;
        if (emitter->birth.shape == BIRTH_MODEL && !birth_model_add(swarm, level, table, error))
            return false;
        if (!table_add_routes(table, swarm, level, error))
            return false;
        if (emitter->birth.shape == BIRTH_PICTURE && (level > 0 || !state->births) &&
            !table_add_birth(table, &swarm->shop->assets, &emitter->birth, source, error))
            return false;
    }

    const struct emitter *own = &swarm->layer->emitter;
    int index = (int)(swarm->layer - scene->layers);
    state->generations = (uint)fmin(emitter_generations(scene, index), LAYER_MAX_PARTICLES);
    swarm->all.count = emitter_particle_count(scene, index);
    features->sited = swarm->lineage.layers[0]->type == LAYER_MORPH;
    if (features->sited && !(state->sites = sites_create(swarm, state->generations, table)))
        return error_out_of_memory(error);
    features->loop = scene->loop;
    features->twinkle = own->twinkle.amount > 0;
    if (swarm->lineage.layers[0]->emitter.bursts.source) {
        features->bursts = true;
        state->bursts = schedule_add_bursts(table, scene, &swarm->lineage);
        swarm->live = (struct live_places){state->generations, .stride = 1};
    }
    swarm->heads = swarm->all;
    features->generations = state->generations > 1 && !features->bursts;
    features->trail = own->trail.length > 0;

    // Without its trail, a root emitter's id is just its slot, but for bursts.
    swarm->heads.features.generations = features->generations && own->parent >= 0;
    swarm->heads.count /= (features->trail ? own->trail.segments + 1 : 1) *
                          (uint64_t)(own->parent < 0 && !features->bursts ? state->generations : 1);
    return !swarm->stored || (state->stepper = stepper_create(swarm, table, error));
}

static void release(struct swarm *swarm)
{
    struct emitter_state *state = swarm->state;
    stepper_destroy(state->stepper);
    sites_destroy(state->sites);
    birth_reel_destroy(state->births);
}

static void find_chunk(struct swarm *swarm, struct chunk *chunk)
{
    stepper_find_chunk(((struct emitter_state *)swarm->state)->stepper, swarm, chunk);
}

static bool advance(struct swarm *swarm, struct shutter frame, struct shutter part,
                    struct error *error)
{
    const struct scene *scene = swarm->shop->scene;
    struct emitter_state *state = swarm->state;
    schedule_fill(&state->schedule, scene, &swarm->lineage, state->generations, part.close);
    if (state->births && !birth_reel_advance(state->births, swarm, part.close, error))
        return false;
    if (state->sites && !sites_advance(state->sites, swarm, part.close, error))
        return false;
    if (swarm->live.total)
        schedule_fill_bursts(&state->schedule, swarm, state->bursts, part.close);
    if (state->stepper)
        return stepper_advance(state->stepper, swarm, frame, part, error);
    for (int level = 0; level < swarm->lineage.depth; level++) {
        const struct layer *layer = swarm->lineage.layers[level];
        if (layer->emitter.turbulence.strength != 0)
            waves_fill(swarm->block.sources[level].waves, &layer->emitter.turbulence, layer->seed,
                       flicks_to_seconds(clock_local(scene, part.close, layer->delay)),
                       scene->loop ? flicks_to_seconds(clock_length(scene)) : 0);
    }
    return true;
}

static uint64_t moment(const struct swarm *swarm, int64_t time)
{
    const struct sites *sites = ((const struct emitter_state *)swarm->state)->sites;
    return !sites || sites_are_showing(sites, swarm, time) ? (uint64_t)time : UINT64_MAX;
}

const struct system emitter_system = {sizeof(struct emitter_state),
                                      sizeof(schedule_block),
                                      prepare,
                                      release,
                                      advance,
                                      find_chunk,
                                      .moment = moment};
