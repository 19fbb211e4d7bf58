// What the loader puts in the scene.
#include "cli/preset/keys.h"
#include "cli/preset/preset.h"
#include "gles/scene/timeline.h"

#include <glib.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

#define EMITTER(keys) "layers: [{type: emitter, " keys "}]"
#define MORPH(keys) "layers: [{type: morph, " keys "}]"
#define SETS(...)                                                                                  \
    .sets = (const char *const[]){__VA_ARGS__},                                                    \
    .set_count = sizeof((const char *const[]){__VA_ARGS__}) / sizeof(char *)

static struct preset *latest;

// Valid until the next call.
static const struct scene *load_with(const char *text, struct preset_options options)
{
    struct preset_source source = {
        .name = "a.yaml", .folder = "home", .text = (char *)text, .size = strlen(text)};
    struct error error;
    preset_destroy(latest);
    latest = preset_load(&source, &options, &error);
    if (!latest)
        g_error("%s", error.message);
    return &latest->scene;
}

static const struct scene *load(const char *text)
{
    return load_with(text, (struct preset_options){0});
}

static void assert_vector(const double *vector, double x, double y, double z)
{
    assert_memory_equal(vector, ((double[]){x, y, z}), 3 * sizeof(double));
}

static void defaults_are_as_documented(void **state)
{
    (void)state;
    const struct scene *scene = load("layers: [{type: emitter, life: 1..3}]");
    assert_true(scene->width == 1920 && scene->height == 1080 && scene->frame_count == 150);
    assert_true(scene->dither && !scene->loop && !scene_is_transparent(scene) && !scene->samples);
    assert_true(scene->bloom.strength.entries->low[0] == 0 && !scene->camera.has_position);
    const struct layer *layer = scene->layers;
    const struct emitter *emitter = &layer->emitter;
    assert_true(layer->blend == BLEND_ADD && layer->shape == SHAPE_DISC && !layer->light.present);
    assert_true(emitter->start[0] == 0 && emitter->start[1] == 3 && emitter->stop == INFINITY);
    assert_true(emitter->repeat && emitter->reseed && emitter->parent == -1);
    assert_true(!emitter->floor.present && emitter->trail.length == 0 &&
                emitter->turbulence.strength == 0);

    assert_true(load("loop: true\n" EMITTER("life: 1"))->layers->emitter.start[1] == 5);

    scene = load(MORPH("source: a.png, target: b.png"));
    layer = scene->layers;
    assert_true(layer->blend == BLEND_MIX && layer->shape == SHAPE_SQUARE && !layer->has_size);
    assert_true(layer->morph.grid == GRID_OUTPUT && scene->duration == 5);

    layer = load(MORPH("source: a.png, motion: classic, grid: source, curl: {size: 2}"))->layers;
    assert_true(layer->morph.curl.strength == 3 && layer->morph.curl.size == 2);
    assert_true(layer->morph.pull == 0.1 && layer->morph.grid == GRID_SOURCE);
}

static void values_take_every_form(void **state)
{
    (void)state;
    const struct layer *layer =
        load(
            EMITTER(
                "size: {range: 0.1 .. 0.5, bias: 3}, life: {each: [3, 1..2]}, velocity: [-1..1, 2],"
                "color: {pick: [\"#f00..#0000ff00\", white]}, size_over_life: [0, 1, 0.5],"
                "intensity: {10: 3, -1: 1, 2: {value: 2, ease: step}, ease: out}, start: -2"))
            ->layers;
    assert_true(layer->size.kind == VALUE_RANGE && layer->size.bias == 3);
    assert_true(layer->size.entries->low[0] == 0.1 && layer->size.entries->high[0] == 0.5);
    assert_true(layer->color.kind == VALUE_PICK && layer->color.count == 2);
    assert_vector(layer->color.entries->low, 1, 0, 0);
    assert_vector(layer->color.entries->high + 1, 0, 1, 0);
    const struct emitter *emitter = &layer->emitter;
    assert_true(emitter->life.kind == VALUE_EACH && emitter->life.entries[1].high[0] == 2);
    assert_vector(emitter->velocity.entries->low, -1, 2, 0);
    assert_vector(emitter->velocity.entries->high, 1, 2, 0);
    assert_true(value_at(&emitter->size_over_life, 0.75, 0).low[0] == 0.75);
    assert_true(emitter->start[0] == -2 && emitter->start[1] == -2);
    const struct value_entry *keys = layer->intensity.entries;
    assert_vector((double[]){keys[0].at, keys[1].at, keys[2].at}, -1, 2, 10);
    assert_true(keys[1].ease == EASE_STEP && keys[1].low[0] == 2 && keys[2].ease == EASE_OUT);
}

static void short_forms_mean_their_long_ones(void **state)
{
    (void)state;
    assert_vector(
        load(EMITTER("birth: {shape: line, size: 2}"))->layers->emitter.birth.size.entries->low, 2,
        0, 0);
    assert_vector(
        load(EMITTER("birth: {picture: a.png, size: 2}"))->layers->emitter.birth.size.entries->low,
        2, 2, 0);
    assert_vector(
        load(EMITTER("birth: {shape: box, size: 2}"))->layers->emitter.birth.size.entries->low, 2,
        2, 2);
    assert_vector(load(EMITTER("transform: {scale: [2, 3]}"))->layers->transform.scale.entries->low,
                  2, 3, 1);
    const struct layer *layer =
        load(EMITTER("sprite: {text: x}, floor: true, light: no, trail: 2"))->layers;
    assert_true(layer->shape == SHAPE_SPRITE && layer->sprite.picture->kind == PICTURE_TEXT);
    assert_true(layer->emitter.floor.present && !layer->light.present);
    assert_true(layer->emitter.trail.length == 2);
    const struct scene *scene = load("{background: {0: red, 1: transparent}, bloom: {0: 1, 1: 2}}");
    assert_true(scene_is_transparent(scene) && scene->bloom.strength.count == 2);
}

static void children_follow_their_parents(void **state)
{
    (void)state;
    const struct scene *scene = load("layers: [{type: emitter, delay: 2, children: [{children: "
                                     "[{on: path}]}, {}]}, {type: emitter}]");
    const int parents[] = {-1, 0, 1, 0, -1};
    assert_int_equal(scene->layer_count, 5);
    for (int i = 0; i < 5; i++) {
        assert_int_equal(scene->layers[i].emitter.parent, parents[i]);
        assert_true(scene->layers[i].delay == (i < 4 ? 2 : 0));
        assert_int_equal(scene->layers[i].transform.scale.count, 1);
        for (int j = 0; j < i; j++)
            assert_int_not_equal(scene->layers[i].seed, scene->layers[j].seed);
    }
    assert_int_equal(scene->layers[2].emitter.spawn, SPAWN_PATH);
    uint32_t last = scene->layers[4].seed;
    assert_int_equal(load("layers: [{type: emitter}, {type: emitter}]")->layers[1].seed, last);
}

static void a_name_keeps_a_layers_seed(void **state)
{
    (void)state;
    uint32_t seed = load(EMITTER("name: a"))->layers->seed;
    assert_int_equal(load("layers: [{type: emitter}, {type: emitter, name: a}]")->layers[1].seed,
                     seed);
    assert_int_not_equal(load(EMITTER("name: a, seed: 1"))->layers->seed, seed);
    assert_int_not_equal(load("seed: 1\n" EMITTER("name: a"))->layers->seed, seed);
}

static void slides_are_laid_out_for_the_renderer(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {MORPH("source: a"), "a 1 a 1 "},
        {"loop: true\n" MORPH("source: a"), "a 1 a 0 "},
        {"loop: true\n" MORPH("source: a, target: b, hold: 2"), "a 2 b 2 a 0 "},
        {MORPH("pictures: [none, {image: a, hold: 3}, none]"), "- 0 a 3 - 1 "},
        {"loop: true\n" MORPH("pictures: [none, a, none]"), "- 0 a 1 - 1 "},
        {"loop: true\n" MORPH("pictures: [none, a]"), "- 0 a 1 - 0 "},
        {MORPH("pictures: [{image: none, hold: 2}, ./none]"), "- 2 ./none 1 "},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const struct scene *scene = load(cases[i][0]);
        const struct morph *morph = &scene->layers->morph;
        g_autoptr(GString) got = g_string_new(NULL);
        for (const struct slide *slide = morph->slides; slide < morph->slides + morph->slide_count;
             slide++)
            g_string_append_printf(got, "%s %g ",
                                   slide->picture ? slide->picture->path + strlen("home/") : "-",
                                   slide->hold);
        assert_string_equal(got->str, cases[i][1]);
        assert_true(scene->duration * 1e6 == (double)morph_length(morph));
    }
    assert_true(load(MORPH("source: a, delay: 2"))->duration == 7);
}

static void paths_start_where_they_were_written(void **state)
{
    (void)state;
    const struct preset_variable variables[] = {{.name = "typed", .value = "t"},
                                                {.name = "cell", .value = "c", .folder = "sheet"},
                                                {.name = "empty", .value = "", .folder = "sheet"},
                                                {.name = "idle", .value = "i", .optional = true}};
    load_with("vars: {own: o}\naudio: ${cell}.wav\n" MORPH(
                  "pictures: [a, /b, '${own}', '${typed}/x', 'x/${typed}', '${cell}', '${empty}e', "
                  "z, {text: t, font: f.TTF}]"),
              (struct preset_options){SETS("layers.0.pictures.7=s"), variables, 4});
    const char *const expected[] = {"home/a",  "/b",     "home/o", "t/x",        "home/x/t",
                                    "sheet/c", "home/e", "s",      "home/f.TTF", "sheet/c.wav"};
    assert_int_equal(latest->input_count, G_N_ELEMENTS(expected));
    for (int i = 0; i < latest->input_count; i++)
        assert_string_equal(latest->inputs[i], expected[i]);
    assert_int_equal(latest->picture_count, 9);
    assert_string_equal(latest->pictures[0]->place, "a.yaml:3:35");
    assert_true(preset_uses_variable(latest, "cell") && !preset_uses_variable(latest, "idle"));
}

static void set_changes_only_what_it_names(void **state)
{
    (void)state;
    const struct scene *scene = load_with(
        "bloom: 2\nlayers: [{type: morph, source: a}, &e {type: emitter, velocity: [1, 2, 3], "
        "floor: yes,"
        "children: [{name: kid}]}, {<<: *e, name: twin, children: []}]",
        (struct preset_options){SETS("bloom.radius=1", "layers.1.velocity.1=5", "twin.position.2=4",
                                     "kid.count=1e3", "twin.color=#ff0000", "twin.floor.bounce=1",
                                     "twin.size={each: [1, 2]}", "layers.twin.count=7",
                                     "layers.0=null", "layers.2={type: emitter}")});
    assert_true(scene->bloom.strength.entries->low[0] == 2 && scene->bloom.radius == 1);
    assert_int_equal(scene->layer_count, 4);
    assert_vector(scene->layers[0].emitter.velocity.entries->low, 1, 5, 3);
    assert_int_equal(scene->layers[1].emitter.count, 1000);
    const struct layer *twin = &scene->layers[2];
    assert_vector(twin->emitter.velocity.entries->low, 1, 2, 3);
    assert_vector(twin->emitter.position.entries->low, 0, 0, 4);
    assert_vector(twin->color.entries->low, 1, 0, 0);
    assert_true(twin->emitter.floor.present && twin->emitter.floor.bounce == 1);
    assert_true(twin->size.kind == VALUE_EACH && twin->emitter.count == 7);

    load_with("audio: {file: a.wav, fade_out: 2}", (struct preset_options){.audio = "${b}.wav"});
    assert_string_equal(latest->audio.path, "${b}.wav");
    assert_true(latest->audio.fade_out == 2);
}

// A row that pointed at a field of another type would write over its neighbours.
static void rows_match_their_fields(void **state)
{
    (void)state;
    static const size_t sizes[KEY_SLIDES + 1][2] = {
        [KEY_PAIR] = {sizeof(double[2])},
        [KEY_PAINT] = {sizeof(struct paint)},
        [KEY_FLAG] = {sizeof(bool)},
        [KEY_INTEGER] = {4, 8},
        [KEY_NUMBER] = {sizeof(double)},
        [KEY_SPAN] = {16},
        [KEY_START] = {16},
        [KEY_POINT] = {16, 24},
        [KEY_COLOR] = {32},
        [KEY_CHOICE] = {sizeof(int)},
        [KEY_TEXT] = {sizeof(char *)},
        [KEY_PATH] = {sizeof(char *)},
        [KEY_VALUE] = {sizeof(struct value)},
        [KEY_PICTURE] = {sizeof(void *)},
        [KEY_LIST] = {sizeof(struct list)},
        [KEY_RESOLUTION] = {2 * sizeof(int)},
        [KEY_RATE] = {sizeof(struct rational)},
    };
    const struct section *sections[SECTION_MAX_COUNT];
    int count = section_list(sections);
    for (int i = 0; i < count; i++) {
        for (const struct key *key = sections[i]->keys; key->name; key++) {
            assert_non_null(key->help);
            assert_true(!key->size || key->type == KEY_GROUP || key->size == sizes[key->type][0] ||
                        key->size == sizes[key->type][1]);
            assert_true(key->type != KEY_VALUE || key->initial);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(defaults_are_as_documented),
        cmocka_unit_test(values_take_every_form),
        cmocka_unit_test(short_forms_mean_their_long_ones),
        cmocka_unit_test(children_follow_their_parents),
        cmocka_unit_test(a_name_keeps_a_layers_seed),
        cmocka_unit_test(slides_are_laid_out_for_the_renderer),
        cmocka_unit_test(paths_start_where_they_were_written),
        cmocka_unit_test(set_changes_only_what_it_names),
        cmocka_unit_test(rows_match_their_fields),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    preset_destroy(latest);
    return failed;
}
