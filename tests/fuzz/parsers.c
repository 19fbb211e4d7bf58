// A libFuzzer target. Each input goes to every parser, and whatever one accepts must be well
// formed. In a preset, lines that start with "#set " or "#var " also stand for those flags,
// and "#builtin NAME" puts that built-in in its place.
#include "cli/base/csv_table.h"
#include "cli/base/frame_list.h"
#include "cli/base/parse.h"
#include "cli/base/pattern.h"
#include "cli/output/sums.h"
#include "cli/preset/builtin.h"
#include "cli/preset/preset.h"
#include "cli/preset/variables.h"
#include "gles/scene/timeline.h"

#include <glib.h>
#include <math.h>
#include <string.h>

#define FOLDER "tests/fuzz"

// The linker sends the loader's three ways to the disk here, so that it sees only FOLDER.
GDir *open_folder(const char *path, guint flags, GError **error) __asm__("__real_g_dir_open");
gboolean test_file(const char *path, GFileTest test) __asm__("__real_g_file_test");
GDir *open_confined(const char *path, guint flags, GError **error) __asm__("__wrap_g_dir_open");
gboolean test_confined(const char *path, GFileTest test) __asm__("__wrap_g_file_test");
bool invent_length(const char *path, struct rational *length,
                   struct error *error) __asm__("__wrap_audio_length");

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool is_confined(const char *path)
{
    return g_str_has_prefix(path, FOLDER) && !strstr(path, "..");
}

GDir *open_confined(const char *path, guint flags, GError **error)
{
    return is_confined(path) ? open_folder(path, flags, error) : NULL;
}

gboolean test_confined(const char *path, GFileTest test)
{
    return is_confined(path) && test_file(path, test);
}

bool invent_length(const char *path, struct rational *length, struct error *error)
{
    (void)error;
    *length = (struct rational){g_str_hash(path) >> (strlen(path) % 32), 44100};
    return true;
}

static void assert_explained(const struct error *error)
{
    g_assert(error->status == STATUS_BAD_INPUT && *error->message);
}

static void assert_value(const struct value *value)
{
    g_assert(value->count >= 1 && value->count <= VALUE_MAX_ENTRIES && value->bias > 0);
    for (int i = 1; i < value->count && value->kind == VALUE_KEYS; i++)
        g_assert(value->entries[i].at > value->entries[i - 1].at);
    struct value_entry entry = value_at(value, 0.5, 0);
    for (int i = 0; i < 4; i++)
        g_assert(fabs(entry.low[i]) <= 1e6 && fabs(entry.high[i]) <= 1e6);
}

static void assert_morph(const struct scene *scene, const struct morph *morph)
{
    g_assert(morph->slide_count >= 2);
    for (int i = 1; i < morph->slide_count; i++)
        g_assert(morph->slides[i].hold >= 0 &&
                 (morph->slides[i].picture || morph->slides[i - 1].picture));
    if (scene->loop)
        g_assert((double)morph_length(morph) * (double)scene->fps.numerator <=
                 1.000001e6 * (double)(scene->frame_count * scene->fps.denominator));
    assert_value(&morph->crossfade);
}

static void assert_scene(const struct scene *scene)
{
    g_assert(scene->frame_count >= 1 && scene->duration > 0 && scene->fps.numerator > 0);
    g_assert(scene->width >= 1 && scene->width <= SCENE_MAX_SIDE);
    assert_value(&scene->background.gradient);
    assert_value(&scene->camera.position);
    assert_value(&scene->bloom.strength);
    for (int i = 0; i < scene->layer_count; i++) {
        const struct layer *layer = &scene->layers[i];
        const struct emitter *emitter = &layer->emitter;
        assert_value(&layer->color);
        assert_value(&layer->transform.scale);
        if (layer->type == LAYER_OVERLAY)
            continue;
        assert_value(&layer->size);
        g_assert((layer->shape == SHAPE_SPRITE) == (layer->sprite.picture != NULL));
        if (layer->type == LAYER_CLOUD) {
            g_assert(layer->cloud.file_count > 0 && layer->cloud.fit[0] > 0);
            continue;
        }
        if (layer->type == LAYER_MORPH) {
            assert_morph(scene, &layer->morph);
            continue;
        }
        assert_value(&emitter->velocity);
        assert_value(&emitter->birth.size);
        assert_value(&emitter->color_over_life);
        g_assert(emitter->parent < i && emitter_particle_count(scene, i) <= LAYER_MAX_PARTICLES);
        g_assert((emitter->birth.shape == BIRTH_PICTURE) == (emitter->birth.picture != NULL));
        g_assert(emitter->trail.length == 0 || layer->blend != BLEND_SOLID);
    }
}

static void try_preset(char *text, size_t size)
{
    enum { MOST = 8 };
    const char *sets[MOST];
    struct preset_variable variables[MOST];
    struct preset_options options = {.sets = sets, .variables = variables};
    struct preset_source source = {.name = "fuzz", .folder = FOLDER, .text = text, .size = size};
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    for (char **line = lines; *line; line++) {
        char *equals = strchr(*line, '=');
        if (g_str_has_prefix(*line, "#set ") && options.set_count < MOST)
            sets[options.set_count++] = *line + 5;
        if (g_str_has_prefix(*line, "#var ") && options.variable_count < MOST && equals) {
            *equals = '\0';
            variables[options.variable_count++] =
                (struct preset_variable){.name = *line + 5, .value = equals + 1, .folder = FOLDER};
        }
        if (g_str_has_prefix(*line, "#audio "))
            options.audio = *line + 7;
        if (g_str_has_prefix(*line, "#builtin ") && builtin_preset_text(*line + 9)) {
            source.text = (char *)builtin_preset_text(*line + 9);
            source.size = strlen(source.text);
            source.first_edition = builtin_first_edition(*line + 9);
        }
    }
    struct error error = {0};
    struct preset *preset = preset_load(&source, &options, &error);
    if (preset)
        assert_scene(&preset->scene);
    else
        assert_explained(&error);
    preset_destroy(preset);
}

static const char *echo(void *user, const char *name, size_t offset, struct error *error)
{
    (void)user, (void)offset, (void)error;
    return name;
}

static void try_words(const char *text)
{
    struct error error;
    struct rational exact;
    double number = 0;
    if (parse_rational(text, &exact, &error) && parse_number(text, &number, &error))
        g_assert(fabs((double)exact.numerator / (double)exact.denominator - number) <=
                 0.6e-9 + 1e-15 * fabs(number));
    g_autofree char *replaced = variables_substitute(text, echo, NULL, &error);
    g_assert(!replaced || strlen(replaced) <= strlen(text));
}

static void try_frames(const char *text, int64_t frame_count)
{
    struct error error = {0};
    struct shard shard;
    if (shard_parse(text, &shard, &error))
        g_assert(shard.index >= 1 && shard.index <= shard.count);
    struct frame_list *list = frame_list_parse(text, frame_count, &error);
    if (!list) {
        assert_explained(&error);
        return;
    }
    int64_t count = frame_list_count(list);
    const int64_t indices[] = {0, count / 2, count - 1};
    for (size_t i = 0; i < G_N_ELEMENTS(indices); i++) {
        int64_t number = frame_list_at(list, indices[i]);
        g_assert(number >= 0 && number < frame_count && frame_list_has(list, number));
    }
    frame_list_destroy(list);
}

static void try_pattern(const char *text)
{
    struct error error;
    struct pattern pattern;
    if (pattern_parse(text, &pattern, &error) && pattern.digits) {
        g_autofree char *path = pattern_path(&pattern, 1234);
        const char *slash = strrchr(path, '/');
        int64_t number = 0;
        g_assert(pattern_matches(&pattern, slash ? slash + 1 : path, &number) && number == 1234);
        pattern_matches(&pattern, text, &number);
    }
    pattern_free(&pattern);
}

static void try_sums(const char *text, size_t size)
{
    struct error error = {0};
    struct sums *sums = sums_parse(text, size, "fuzz", &error);
    if (!sums) {
        assert_explained(&error);
        return;
    }
    for (size_t i = 0; i < sums->count; i++)
        g_assert(sums_find(sums, sums->frames[i].number) == &sums->frames[i]);
    g_autofree char *written = sums_format(sums);
    struct sums *again = sums_parse(written, strlen(written), "fuzz", &error);
    g_assert(again && again->count == sums->count && again->frame_count == sums->frame_count);
    sums_destroy(again);
    sums_destroy(sums);
}

static void try_table(const char *text, size_t size)
{
    struct error error = {0};
    struct csv_table *table = csv_table_parse(text, size, "fuzz", &error);
    if (!table) {
        assert_explained(&error);
        return;
    }
    int column = -1;
    if (csv_table_find_column(table, "first name", &column, &error))
        g_assert(table->row_count > 0 && column < table->header.count);
    csv_table_destroy(table);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = g_malloc0(size + 1);
    memcpy(text, data, size);
    g_autofree char *line = g_strndup(text, strcspn(text, "\n"));
    try_preset(text, size);
    try_sums(text, size);
    try_table(text, size);
    try_words(line);
    try_frames(line, 1000);
    try_frames(line, INT64_MAX);
    try_pattern(line);
    g_free(text);
    return 0;
}
