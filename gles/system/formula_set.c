#include "gles/system/formula_set.h"

#include "gles/device/storage.h"
#include "gles/scene/sound.h"

#include <stdlib.h>
#include <string.h>

// As shaders/formula/hearing.glsl declares it.
struct formula_block {
    uvec4 seed;
    float numbers[4092];
};
_Static_assert(sizeof(struct formula_block) <= 16384,
               "every device's uniform blocks are this large");

struct formula_set {
    struct formula_block block;
    size_t size; // of the part in use
    GLuint uniforms;
    struct shutter part;
    int count;
    struct formula_use uses[];
};

// Where the table has this signal already, for an earlier term, or NULL.
static const float *find_tabled(const struct formula_set *set, const struct signal *signal)
{
    for (const struct formula_use *use = set->uses; use < set->uses + set->count; use++) {
        for (int i = 0; i < use->formula->count; i++) {
            if (use->formula->terms[i].signal != signal || formula_shares(use, i) ||
                formula_reads_row(use, i))
                continue;
            const float *numbers = &set->block.numbers[use->places[i]];
            if (numbers[1] > 0)
                return numbers;
        }
    }
    return NULL;
}

static bool add_signal(struct formula_set *set, const struct device *device, struct table *table,
                       const struct signal *signal, float *numbers, struct error *error)
{
    const float *earlier = find_tabled(set, signal);
    size_t floats = (size_t)signal->count * signal->width;
    // The table's places are given as floats, which are whole up to 2^24.
    size_t rows = device->texture_limit < 8192 ? device->texture_limit : 8192;
    if (!earlier && table->count + floats / 4 + TABLE_WIDTH >= rows * TABLE_WIDTH)
        return error_set(error, STATUS_BAD_INPUT,
                         "the track is too long for this device to read %s at each birth; read it "
                         "in size, color, opacity or offset, or use band()",
                         signal->name);
    const float facts[SIGNAL_NUMBERS] = {earlier ? earlier[0] : (float)table->count,
                                         (float)signal->count,
                                         (float)signal->width,
                                         (float)signal->rate,
                                         (float)signal->first,
                                         (float)signal->slope};
    memcpy(numbers, facts, sizeof facts);
    union texel *texels = earlier ? NULL : table_grow(table, (uint)(floats / 4 + 1));
    if (texels)
        memcpy(texels, signal->rows, floats * sizeof(float));
    return true;
}

static bool fill_set(struct formula_set *set, struct device *device, struct table *table,
                     struct features *features, struct error *error)
{
    int next = 0;
    for (struct formula_use *use = set->uses; use < set->uses + set->count; use++) {
        if (!(use->places = calloc(use->formula->count, sizeof *use->places)))
            return error_out_of_memory(error);
        next = formula_plan(use, next);
    }
    set->size = offsetof(struct formula_block, numbers) + (next / 4 + 1) * sizeof(vec4);
    if (set->size > sizeof set->block)
        return error_set(error, STATUS_BAD_INPUT, "a layer's formulas have too many constants");

    for (struct formula_use *use = set->uses; use < set->uses + set->count; use++) {
        set->block.seed[0] = use->formula->seed;
        if (use->scale_place >= 0)
            set->block.numbers[use->scale_place] = (float)use->scale;
        for (int i = 0; i < use->formula->count; i++) {
            const struct signal *signal = use->formula->terms[i].signal;
            if (signal && !formula_shares(use, i) && !formula_reads_row(use, i) &&
                !add_signal(set, device, table, signal, &set->block.numbers[use->places[i]], error))
                return false;
        }
    }
    set->uniforms = buffer_create(set->size);
    features->formulas = program_keep_formulas(device, formula_code(set->uses, set->count, next));
    return features->formulas || error_out_of_memory(error);
}

struct formula_set *formula_set_create(struct device *device, const struct formula_use *uses,
                                       int count, struct table *table, struct features *features,
                                       struct error *error)
{
    struct formula_set *set = calloc(1, sizeof *set + count * sizeof *uses);
    if (!set) {
        error_out_of_memory(error);
        return NULL;
    }
    set->count = count;
    memcpy(set->uses, uses, count * sizeof *uses);
    if (fill_set(set, device, table, features, error))
        return set;
    formula_set_destroy(set);
    return NULL;
}

void formula_set_destroy(struct formula_set *set)
{
    if (!set)
        return;
    for (int i = 0; i < set->count; i++)
        free(set->uses[i].places);
    glDeleteBuffers(1, &set->uniforms);
    free(set);
}

static void fill_numbers(float *numbers, const struct formula_use *use, const struct scene *scene,
                         int64_t time, uint64_t count)
{
    const struct formula *formula = use->formula;
    const struct layer *layer = &scene->layers[use->layer];
    struct formula_inputs inputs =
        clock_inputs(scene, use->layer, clock_key_time(scene, time, layer->delay));
    inputs.numbers[INPUT_COUNT] = (double)(layer->emitter.count ? layer->emitter.count : count);
    double values[FORMULA_MAX_TERMS];
    for (int i = 0; i < formula->count; i++) {
        const struct term *term = &formula->terms[i];
        if (formula_shares(use, i)) {
            values[i] = term_evaluate(formula, i, values, &inputs);
            if (use->places[i] >= 0)
                numbers[use->places[i]] = (float)values[i];
        } else if (term->signal && formula_reads_row(use, i)) {
            for (int band = 0; band < term->signal->width; band++)
                numbers[use->places[i] + band] = (float)signal_read(
                    term->signal, values[term->operands[0]], band / (SPECTRUM_BANDS - 1.0));
        }
    }
}

void formula_set_time(struct formula_set *set, struct shutter part)
{
    set->part = part;
}

void formula_set_send(struct formula_set *set, const struct scene *scene, uint64_t count)
{
    for (const struct formula_use *use = set->uses; use < set->uses + set->count; use++) {
        fill_numbers(set->block.numbers, use, scene, set->part.close, count);
        if (use->both_ends)
            fill_numbers(set->block.numbers + use->open_shift, use, scene, set->part.open, count);
    }
    buffer_write(set->uniforms, 0, set->size, &set->block);
}

void formula_set_bind(const struct formula_set *set)
{
    glBindBufferBase(GL_UNIFORM_BUFFER, UNIFORMS_FORMULAS, set->uniforms);
}
