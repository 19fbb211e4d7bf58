// What formulas must satisfy together with the rest of the scene.
#include "cli/base/warning.h"
#include "cli/preset/bounds.h"
#include "cli/preset/formula/builder.h"
#include "cli/preset/formula/formulas.h"
#include "gles/base/maths.h"
#include "gles/scene/clock.h"
#include "gles/scene/stepping.h"

#include <math.h>
#include <string.h>

enum { TRIAL_PARTICLES = 16 };

static double trial_share(int trial, int which)
{
    return maths_hash(maths_hash((uint32_t)trial) + (uint32_t)which + 1) * 0x1p-32;
}

// A made-up particle, at one end of the loop. One that lives for ever is as old as the loop.
static void evaluate_end(const struct scene *scene, const struct formula_site *site, int trial,
                         bool is_late, double results[4])
{
    const struct emitter *emitter = site->layer < 0 ? NULL : &scene->layers[site->layer].emitter;
    struct formula_inputs inputs = clock_inputs(scene, site->layer, is_late ? scene->duration : 0);
    double *numbers = inputs.numbers, values[FORMULA_MAX_TERMS];
    inputs.key = maths_hash((uint32_t)trial);
    for (int i = INPUT_INDEX; i < INPUT_END; i++)
        numbers[i] = trial_share(trial, i) - (i >= INPUT_HOME && i < INPUT_PICTURE ? 0.5 : 0);
    numbers[INPUT_COUNT] = emitter && emitter->count ? (double)emitter->count : 1000;
    numbers[INPUT_INDEX] = floor(numbers[INPUT_INDEX] * numbers[INPUT_COUNT]);
    if (emitter && emitter->life.forever) {
        numbers[INPUT_LIFE] = numbers[INPUT_LENGTH];
        numbers[INPUT_PROGRESS] = is_late;
        numbers[INPUT_AGE] = is_late * numbers[INPUT_LENGTH];
    }
    formula_evaluate(site->formula, &inputs, values);
    for (int i = 0; i < 4; i++)
        results[i] = values[site->formula->results[i]];
}

// A formula that was cut off at a step may differ at the very end for a few particles.
static void check_loop(struct reader *reader, const struct scene *scene,
                       const struct formula_site *site)
{
    int jumps = 0;
    double from = 0, to = 0;
    for (int trial = 0; trial < TRIAL_PARTICLES; trial++) {
        double start[4], end[4];
        evaluate_end(scene, site, trial, false, start);
        evaluate_end(scene, site, trial, true, end);
        for (int i = 0; i < 4; i++) {
            double gap =
                site->key->is_angle ? remainder(end[i] - start[i], 360) : end[i] - start[i];
            gap = site->key->is_cycle ? remainder(gap, 1) : gap;
            if (fabs(gap) > 1e-6 + 1e-3 * fmin(fabs(start[i]), 1)) {
                from = end[i], to = start[i];
                jumps++;
                break;
            }
        }
    }
    if (jumps > 1)
        warn("%s: %s: this formula breaks the loop, jumping from %.4g at its end to %.4g at its "
             "start; make it repeat with phase, as sin(tau * phase) does",
             place_text(reader->arena, site->node->place), site->key->name, from, to);
}

// The stepper keeps where a particle is, but not where it or its parent began.
static bool check_stepped(struct reader *reader, const struct scene *scene,
                          const struct formula_site *site)
{
    const struct layer *layer = &scene->layers[site->layer];
    bool has_stepped_ancestor = false, is_stepped = emitter_is_stepped(&layer->emitter);
    for (int i = layer->emitter.parent; i >= 0; i = scene->layers[i].emitter.parent)
        has_stepped_ancestor |= emitter_is_stepped(&scene->layers[i].emitter);
    reader->key = site->key->name;
    if (site->formula->depends & ON_HOME && site->key->vary != VARY_BORN &&
        layer->emitter.parent >= 0 && (is_stepped || has_stepped_ancestor))
        return reader_fail(reader, site->node,
                           "a child can't use \"home\" here if it or an ancestor is stepped");
    bool is_handed_on = false;
    for (int i = site->layer + 1; i < scene->layer_count; i++) {
        const struct emitter *child = &scene->layers[i].emitter;
        if (child->parent != site->layer || !child->inherit_color)
            continue;
        is_handed_on = true;
        if (site->formula == layer->color.formula && site->formula->depends & ON_FLIGHT &&
            emitter_is_untimed(scene, child))
            return reader_fail(reader, site->node,
                               "a child that is born by a collision can't inherit a colour that "
                               "uses \"age\", \"progress\" or \"p\"");
    }
    bool uses_place = false;
    for (int i = 0; i < site->formula->count; i++) {
        const struct term *term = &site->formula->terms[i];
        uses_place |= term->operation == OP_INPUT && term->index >= INPUT_P;
    }
    return !(is_handed_on && site->formula == layer->color.formula && uses_place &&
             (is_stepped || has_stepped_ancestor)) ||
           reader_fail(reader, site->node,
                       "a child can't inherit a colour that uses \"p\" from a stepped emitter");
}

// A morph's children are born at sites of their own numbering, which only know their cells' places
// and colours.
static bool check_sites(struct reader *reader, const struct scene *scene,
                        const struct formula_site *site)
{
    const struct layer *layer = &scene->layers[site->layer];
    for (int i = site->layer + 1; layer->type == LAYER_MORPH && i < scene->layer_count; i++) {
        const struct emitter *child = &scene->layers[i].emitter;
        bool reaches = site->formula == layer->offset.formula ||
                       (site->formula == layer->color.formula && child->inherit_color);
        if (child->parent == site->layer && reaches &&
            site->formula->depends & (ON_SLOT | ON_COUNT))
            return reader_fail(reader, site->node,
                               "a morph's children can't follow a formula of index, count, u or "
                               "random; use noise(home) to tell its cells apart");
    }
    return true;
}

bool formulas_settle(struct reader *reader, const struct scene *scene)
{
    int costs[SCENE_MAX_LAYERS] = {0};
    for (const struct formula_site *site = reader->formulas; site; site = site->next) {
        if (site->layer < 0 || site->key->vary == VARY_TIMED)
            continue;
        if (!check_stepped(reader, scene, site) || !check_sites(reader, scene, site))
            return false;
        bool twice = site->formula == scene->layers[site->layer].offset.formula;
        costs[site->layer] += formula_cost(site->formula) * (1 + twice);
    }
    for (int i = 0; i < scene->layer_count; i++) {
        int parent = scene->layers[i].emitter.parent;
        costs[i] += parent >= 0 ? costs[parent] : 0;
        if (costs[i] > LAYER_MAX_TERMS)
            return place_fail(reader->origins[i].node->place, reader->error,
                              "the formulas for this layer's particles have %d operations, with "
                              "its parents' and with \"offset\" twice; there may be %d",
                              costs[i], LAYER_MAX_TERMS);
    }
    for (const struct formula_site *site = reader->formulas; site && scene->loop; site = site->next)
        check_loop(reader, scene, site);
    return true;
}
