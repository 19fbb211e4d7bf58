#include "gles/system/values.h"

#include "gles/base/maths.h"

#include <math.h>
#include <stddef.h>

// When keyframes and formulas are read.
enum reading {
    READ_NOW,
    READ_AT_BIRTH,
    READ_IN_FLIGHT, // at both ends of the shutter, or of a trail's segment, and at a child's birth
    READ_AT_STEP,
    READ_OVER_LIFE,
};
enum unit { UNIT_PLAIN, UNIT_TURNS, UNIT_TICKS };

#define OF_LAYER(field) offsetof(struct layer, field)

static const struct value_row {
    size_t offset;
    enum reading reading;
    enum unit unit;
} value_table[VALUE_COUNT] = {
    [VALUE_SIZE] = {OF_LAYER(size), READ_NOW, UNIT_PLAIN},
    [VALUE_COLOR] = {OF_LAYER(color), READ_NOW, UNIT_PLAIN},
    [VALUE_OPACITY] = {OF_LAYER(opacity), READ_NOW, UNIT_PLAIN},
    [VALUE_ANGLE] = {OF_LAYER(angle), READ_NOW, UNIT_TURNS},
    [VALUE_SPIN] = {OF_LAYER(spin), READ_NOW, UNIT_TURNS},
    [VALUE_LIFE] = {OF_LAYER(emitter.life), READ_AT_BIRTH, UNIT_TICKS},
    [VALUE_POSITION] = {OF_LAYER(emitter.position), READ_AT_BIRTH, UNIT_PLAIN},
    [VALUE_VELOCITY] = {OF_LAYER(emitter.velocity), READ_AT_BIRTH, UNIT_PLAIN},
    [VALUE_DIRECTION] = {OF_LAYER(emitter.direction), READ_AT_BIRTH, UNIT_PLAIN},
    [VALUE_SPREAD] = {OF_LAYER(emitter.spread), READ_AT_BIRTH, UNIT_TURNS},
    [VALUE_SPEED] = {OF_LAYER(emitter.speed), READ_AT_BIRTH, UNIT_PLAIN},
    [VALUE_RADIAL_SPEED] = {OF_LAYER(emitter.radial_speed), READ_AT_BIRTH, UNIT_PLAIN},
    [VALUE_BIRTH_SIZE] = {OF_LAYER(emitter.birth.size), READ_AT_BIRTH, UNIT_PLAIN},
    [VALUE_BIRTH_ROTATION] = {OF_LAYER(emitter.birth.rotation), READ_AT_BIRTH, UNIT_TURNS},
    [VALUE_ACCELERATION] = {OF_LAYER(emitter.acceleration), READ_AT_BIRTH, UNIT_PLAIN},
    [VALUE_DRAG] = {OF_LAYER(emitter.drag), READ_AT_BIRTH, UNIT_PLAIN},
    [VALUE_ORBIT] = {OF_LAYER(emitter.orbit.speed), READ_AT_BIRTH, UNIT_TURNS},
    [VALUE_OFFSET] = {OF_LAYER(offset), READ_IN_FLIGHT, UNIT_PLAIN},
    [VALUE_EMISSION] = {OF_LAYER(emitter.emission), READ_AT_BIRTH, UNIT_PLAIN},
    [VALUE_FLOW] = {OF_LAYER(emitter.flow.velocity), READ_AT_STEP, UNIT_PLAIN},
    [VALUE_FORCE] = {OF_LAYER(emitter.force), READ_AT_STEP, UNIT_PLAIN},
    [VALUE_ALONG] = {OF_LAYER(emitter.birth.route.along), READ_AT_BIRTH, UNIT_PLAIN},
    [VALUE_FOLLOW] = {OF_LAYER(emitter.follow.route.along), READ_AT_BIRTH, UNIT_PLAIN},
    [VALUE_SIZE_CURVE] = {OF_LAYER(emitter.size_over_life), READ_OVER_LIFE, UNIT_PLAIN},
    [VALUE_OPACITY_CURVE] = {OF_LAYER(emitter.opacity_over_life), READ_OVER_LIFE, UNIT_PLAIN},
    [VALUE_COLOR_CURVE] = {OF_LAYER(emitter.color_over_life), READ_OVER_LIFE, UNIT_PLAIN},
};

static const struct value_row morph_table[VALUE_COUNT] = {
    [VALUE_DIFFUSION] = {OF_LAYER(morph.diffusion), READ_AT_BIRTH, UNIT_PLAIN},
    [VALUE_FLIGHT_GLOW] = {OF_LAYER(morph.flight_glow), READ_OVER_LIFE, UNIT_PLAIN},
    [VALUE_FLIGHT_SIZE] = {OF_LAYER(morph.flight_size), READ_OVER_LIFE, UNIT_PLAIN},
    [VALUE_FLIGHT_OPACITY] = {OF_LAYER(morph.flight_opacity), READ_OVER_LIFE, UNIT_PLAIN},
    [VALUE_FLIGHT_COLOR] = {OF_LAYER(morph.flight_color), READ_OVER_LIFE, UNIT_PLAIN},
};

static const struct value_row *row_of(const struct layer *layer, int which)
{
    bool own = layer->type == LAYER_MORPH && morph_table[which].offset;
    return own ? &morph_table[which] : &value_table[which];
}

// It has no entries where the layer has no such value.
static const struct value *value_of(const struct layer *layer, int which)
{
    return (const struct value *)((const char *)layer + row_of(layer, which)->offset);
}

static double value_scale(const struct lineage *lineage, int which)
{
    enum unit unit = value_table[which].unit;
    return unit == UNIT_TURNS ? 1.0 / 360 : unit == UNIT_TICKS ? lineage->tick_rate : 1;
}

// Otherwise a formula is the same for all particles, and is read here as keyframes are.
static bool is_formed(const struct layer *layer, int which)
{
    const struct value *value = value_of(layer, which);
    return value->formula &&
           (formula_is_drawn(value->formula) || row_of(layer, which)->reading != READ_NOW);
}

static void set_range(value_block *block, struct value_entry entry, double scale)
{
    for (int i = 0; i < 4; i++) {
        block->low[i] = (float)(entry.low[i] * scale);
        block->span[i] = (float)((entry.high[i] - entry.low[i]) * scale);
    }
}

static bool has_ranges(const struct value *value)
{
    bool ranges = false;
    for (int i = 0; i < 4 * value->count && !value->formula; i++)
        ranges = ranges || value->entries[i / 4].low[i % 4] != value->entries[i / 4].high[i % 4];
    return ranges;
}

static void set_linear(vec4 linear, const value_block *color)
{
    for (int i = 0; i < 4; i++)
        linear[i] = i < 3 ? (float)srgb_to_linear(color->low[i]) : color->low[i];
}

struct lineage lineage_of(const struct scene *scene, int layer)
{
    struct lineage lineage = {.depth = 1, .tick_rate = 1e6};
    for (int i = layer; scene->layers[i].emitter.parent >= 0; i = scene->layers[i].emitter.parent)
        lineage.depth++;
    for (int level = lineage.depth - 1; level >= 0; level--) {
        lineage.layers[level] = &scene->layers[layer];
        layer = scene->layers[layer].emitter.parent;
    }
    // A period must fit in 31 bits.
    const struct emitter *root = &lineage.layers[0]->emitter;
    while (fmax(root->every, value_greatest(&root->life, 0)) * lineage.tick_rate > 2e9)
        lineage.tick_rate /= 10;
    return lineage;
}

static void prepare_values(source_block *source, struct features *features, struct table *table,
                           const struct scene *scene, const struct lineage *lineage, int level)
{
    for (int which = 0; which < VALUE_COUNT; which++) {
        const struct value *value = value_of(lineage->layers[level], which);
        enum reading reading = row_of(lineage->layers[level], which)->reading;
        if (!value->count || (reading == READ_OVER_LIFE && level < lineage->depth - 1))
            continue;
        value_block *block = &source->values[which];
        double scale = value_scale(lineage, which);
        set_range(block, value->entries[0], scale);
        block->bias = (float)value->bias;
        block->varies = has_ranges(value);
        block->picked = value->kind == VALUE_PICK;
        features->biased[level] |= (value->bias != 1) << which;

        bool keyed = value->kind == VALUE_KEYS;
        if (value->count == 1 || (keyed && reading == READ_NOW))
            continue;
        double period = scene->loop && reading != READ_OVER_LIFE ? scene->duration : 0;
        table_add_entries(table, value, scale, period, &block->first, &block->count);
        (keyed ? features->keyed : features->tabled)[level] |= 1 << which;
        features->entries = true;
    }
    bool drawn = source->values[VALUE_COLOR].varies || source->values[VALUE_COLOR].count > 0;
    const struct layer *layer = lineage->layers[level];
    bool thinned = layer->emitter.emission.count && value_least(&layer->emitter.emission, 0) < 1;
    features->traits[level] = drawn << TRAIT_DRAWN_COLOR | thinned << TRAIT_THINNED |
                              !value_is_zero(&layer->offset) << TRAIT_OFFSET |
                              !value_is_zero(&layer->emitter.flow.velocity) << TRAIT_CARRIED |
                              (layer->emitter.life.forever && !scene->loop) << TRAIT_FOREVER;
    features->steady |= thinned;
    set_linear(source->linear_tint, &source->values[VALUE_COLOR_CURVE]);
}

void sources_prepare(layer_block *block, struct features *features, struct table *table,
                     const struct scene *scene, const struct lineage *lineage)
{
    features->ancestors = lineage->depth - 1;
    for (int level = 0; level < lineage->depth; level++) {
        block->sources[level].seed = lineage->layers[level]->seed;
        prepare_values(&block->sources[level], features, table, scene, lineage, level);
    }
}

int sources_list_formulas(struct formula_use uses[SOURCES_MAX_FORMULAS], const struct scene *scene,
                          const struct lineage *lineage)
{
    int count = 0;
    for (int level = 0; level < lineage->depth; level++) {
        const struct layer *layer = lineage->layers[level];
        bool is_own = level == lineage->depth - 1,
             is_born = layer->type == LAYER_EMITTER || !is_own;
        for (int which = 0; which < VALUE_COUNT; which++) {
            const struct value *value = value_of(layer, which);
            enum reading reading = row_of(layer, which)->reading;
            bool is_look = reading == READ_NOW || reading == READ_OVER_LIFE;
            if (!is_formed(layer, which) || (is_look && !is_own && which != VALUE_COLOR))
                continue;
            bool at_ends = reading == READ_IN_FLIGHT && is_own && layer->emitter.trail.length == 0;
            uses[count++] =
                (struct formula_use){value->formula,
                                     level,
                                     which,
                                     .scale = value_scale(lineage, which),
                                     .layer = (int)(layer - scene->layers),
                                     .own_time = is_born && reading != READ_NOW && !at_ends,
                                     .both_ends = at_ends && scene->shutter > 0};
        }
    }
    return count;
}

void sources_update(layer_block *block, const struct scene *scene, const struct lineage *lineage,
                    struct shutter part)
{
    int64_t time = part.close;
    block->key_times[0] = (float)clock_key_time(scene, part.close, lineage->layers[0]->delay);
    block->key_times[1] = (float)clock_key_time(scene, part.open, lineage->layers[0]->delay);
    for (int level = 0; level < lineage->depth; level++) {
        source_block *source = &block->sources[level];
        for (int which = 0; which < VALUE_COUNT; which++) {
            const struct value *value = value_of(lineage->layers[level], which);
            if (value->timed && value_table[which].reading == READ_NOW)
                set_range(&source->values[which], clock_read(scene, value, time),
                          value_scale(lineage, which));
        }
        set_linear(source->linear_color, &source->values[VALUE_COLOR]);
    }
}
