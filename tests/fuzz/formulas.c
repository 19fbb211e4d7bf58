// A libFuzzer target. An input's first line is a formula, and each later one a let, named a, b and
// so on. What is accepted must give finite results within its own bounds, and be written out as
// GLSL.
#include "cli/preset/preset.h"
#include "gles/scene/clock.h"
#include "gles/system/formula_code.h"

#include <glib.h>
#include <math.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void assert_bounded(const struct scene *scene, const struct value *value, int trial)
{
    static const double samples[] = {0, 1, -1, 0.3, -2.5, 7, 1e-17, -1e17, 360};
    struct formula_inputs inputs = clock_inputs(scene, 0, samples[trial]);
    for (int i = INPUT_LIFE; i < INPUT_END; i++)
        inputs.numbers[i] = i == INPUT_PROGRESS ? trial / 8.0 : samples[(trial + i) % 9];
    inputs.numbers[INPUT_COUNT] = 9;
    inputs.numbers[INPUT_INDEX] = inputs.key = trial;

    double values[FORMULA_MAX_TERMS];
    formula_evaluate(value->formula, &inputs, values);
    for (int i = 0; i < value->formula->count; i++)
        g_assert(fabs(values[i]) <= FORMULA_HUGE);
    for (int i = 0; i < 4; i++) {
        double result = values[value->formula->results[i]], slack = 1e-6 * (1 + fabs(result));
        g_assert(result >= value->entries->low[i] - slack &&
                 result <= value->entries->high[i] + slack);
    }
}

static void try_value(const struct scene *scene, const struct value *value)
{
    if (!value->formula)
        return;
    for (int trial = 0; trial < 9; trial++)
        assert_bounded(scene, value, trial);
    int places[FORMULA_MAX_TERMS];
    struct formula_use use = {value->formula, .scale = 1, .both_ends = true, .places = places};
    int count = formula_plan(&use, 0);
    g_assert(count <= LAYER_MAX_TERMS);
    g_autofree char *code = formula_code(&use, 1, count);
    g_assert(code && !strstr(code, "[-") && !strstr(code, "(null)"));
}

static void try_key(const char *key, bool loops, char **lines)
{
    g_autofree char *text = g_strdup_printf(
        "{loop: %s, duration: 1e6, vars: {k: 2, t: x}, layers: [{type: emitter, count: 9}]}",
        loops ? "true" : "false");
    g_autoptr(GPtrArray) sets = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(sets, g_strdup_printf("layers.0.%s==%s", key, *lines));
    for (int i = 1; lines[i] && i <= 8; i++)
        g_ptr_array_add(sets, g_strdup_printf("let.%c=%s", 'a' + i - 1, lines[i]));

    struct error error = {0};
    struct preset_source source = {.name = "fuzz", .text = text, .size = strlen(text)};
    struct preset_options options = {(const char *const *)sets->pdata, .set_count = (int)sets->len};
    struct preset *preset = preset_load(&source, &options, &error);
    if (!preset) {
        g_assert(error.status == STATUS_BAD_INPUT && g_utf8_validate(error.message, -1, NULL));
        return;
    }
    const struct layer *layer = preset->scene.layers;
    try_value(&preset->scene, &layer->offset);
    try_value(&preset->scene, &layer->color);
    try_value(&preset->scene, &layer->emitter.life);
    preset_destroy(preset);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const keys[] = {"offset", "color", "life", "softness"};
    g_autofree char *text = g_strndup((const char *)data, size);
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", 0);
    if (*lines)
        try_key(keys[size % 4], size & 4, lines);
    return 0;
}
