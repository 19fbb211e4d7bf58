#include "cli/preview/edition.h"

#include "cli/base/file_stamp.h"
#include "cli/preview/outline.h"
#include "cli/preview/render_line.h"

struct loading {
    const struct edition_request *request;
    GPtrArray *sets, *names;
    GArray *variables;
    guint given_count; // of the variables, those that come from flags
    const char *fence[3];
    struct preset_witness witness;
};

static void note_path(void *user, const char *path)
{
    lookout_add(((struct loading *)user)->request->lookout, path);
}

// A path in a field starts from the working folder, as after --var, so a default must look the
// same.
static cJSON *describe_default(const struct preset_source *source, const char *initial)
{
    g_autofree char *path = source->folder && *initial != '/' && strpbrk(initial, "./")
                                ? g_build_filename(source->folder, initial, NULL)
                                : NULL;
    return json_of_text(path && file_stamp(path) ? path : initial);
}

static void note_variable(void *user, const char *name, const char *initial)
{
    const struct loading *loading = user;
    cJSON *list = loading->request->variables;
    for (const cJSON *known = list->child; known; known = known->next)
        if (strcmp(known->child->valuestring, name) == 0)
            return;
    const char *given = NULL;
    for (guint i = 0; i < loading->given_count; i++) {
        const struct preset_variable *flag =
            &g_array_index(loading->variables, struct preset_variable, i);
        given = strcmp(flag->name, name) == 0 ? flag->value : given;
    }
    cJSON *item = cJSON_CreateObject();
    cJSON_AddItemToObject(item, "name", json_of_text(name));
    cJSON_AddItemToObject(item, "initial",
                          given     ? json_of_text(given)
                          : initial ? describe_default(loading->request->source, initial)
                                    : cJSON_CreateNull());
    cJSON_AddItemToArray(list, item);
}

static bool gather(struct loading *loading, struct error *error)
{
    const struct overrides *overrides = loading->request->overrides;
    for (int i = 0; i < overrides->sets.count; i++)
        g_ptr_array_add(loading->sets, g_strdup(overrides->sets.items[i]));
    for (int i = 0; i < overrides->variables.count; i++) {
        char *name = NULL;
        struct preset_variable variable = {0};
        if (!variable_split(overrides->variables.items[i], &name, &variable.value, error))
            return false;
        g_ptr_array_add(loading->names, name);
        variable.name = name;
        g_array_append_val(loading->variables, variable);
    }
    loading->given_count = loading->variables->len;
    const cJSON *chosen = cJSON_GetObjectItemCaseSensitive(loading->request->choices, "variables");
    for (const cJSON *item = chosen->child; item; item = item->next) {
        struct preset_variable variable = {item->string, item->valuestring, .optional = true,
                                           .fence = loading->fence};
        g_array_append_val(loading->variables, variable);
    }
    return true;
}

static struct preset_options options_of(const struct loading *loading)
{
    return (struct preset_options){(const char *const *)loading->sets->pdata,
                                   (int)loading->sets->len,
                                   (struct preset_variable *)loading->variables->data,
                                   (int)loading->variables->len,
                                   loading->request->overrides->audio,
                                   .witness = &loading->witness};
}

static struct preset *load(const struct loading *loading, struct error *error)
{
    struct preset_options options = options_of(loading);
    struct preset *preset = preset_load(loading->request->source, &options, error);
    for (int i = 0; preset && i < preset->input_count; i++)
        if (g_strcmp0(preset->inputs[i], loading->request->source->path) != 0)
            lookout_add(loading->request->lookout, preset->inputs[i]);
    return preset;
}

// Gives whether the page's switches change anything.
static bool add_view(struct loading *loading, const struct scene *scene)
{
    const cJSON *choices = loading->request->choices;
    guint before = loading->sets->len;
    int width = scene->width, height = scene->height;
    shape_apply(cJSON_GetStringValue(choices_get(choices, "frame", "shape")), &width, &height);
    if (width != scene->width || height != scene->height)
        g_ptr_array_add(loading->sets, g_strdup_printf("resolution=%dx%d", width, height));
    outline_add_sets(scene, choices, loading->sets);
    return loading->sets->len > before;
}

// The digest leaves out files and their names. The preset's own file has no other part in the
// pixels, so a new comment costs no frame.
static void name_look(struct edition *edition, const struct preset_source *source)
{
    const struct preset *preset = edition->shows[QUALITY_FULL]->preset;
    g_autoptr(GString) facts = g_string_new(preset->digest);
    for (int i = 0; i < preset->picture_count; i++)
        g_string_append_printf(facts, "\n%s", preset->pictures[i]->path ?: "");
    for (int i = source->path != NULL; i < preset->input_count; i++)
        if (preset->inputs[i] != preset->audio.path || listener_digest(preset->listener))
            g_string_append_printf(facts, "\n%llx",
                                   (unsigned long long)file_stamp(preset->inputs[i]));
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_MD5, facts->str, -1);
    g_strlcpy(edition->look, sum, sizeof edition->look);
}

static void describe(struct edition *edition, const struct loading *loading)
{
    const struct preset *preset = edition->shows[QUALITY_FULL]->preset;
    const struct scene *scene = &preset->scene;
    struct preset_options options = options_of(loading);
    g_autofree char *command = render_line(loading->request->argument, &options, preset);
    cJSON *clip = edition->clip;
    cJSON_AddStringToObject(clip, "look", edition->look);
    cJSON_AddNumberToObject(clip, "width", scene->width);
    cJSON_AddNumberToObject(clip, "height", scene->height);
    cJSON_AddNumberToObject(clip, "fps",
                            (double)scene->fps.numerator / (double)scene->fps.denominator);
    cJSON_AddNumberToObject(clip, "frames", (double)scene->frame_count);
    cJSON_AddBoolToObject(clip, "transparent", scene_is_transparent(scene));
    cJSON_AddStringToObject(clip, "sound", edition->tune.id);
    cJSON_AddStringToObject(clip, "command", command);
}

static bool fill(struct edition *edition, struct loading *loading, struct error *error)
{
    struct preset *preset = gather(loading, error) ? load(loading, error) : NULL;
    if (!preset)
        return false;
    cJSON_AddItemToObject(edition->clip, "layers", outline_describe(&preset->scene));
    if (add_view(loading, &preset->scene)) {
        preset_destroy(preset);
        preset = load(loading, error);
    }
    struct stage *stage = loading->request->stage;
    struct show **shows = edition->shows;
    if (!(shows[QUALITY_FULL] = show_create(stage, preset, &(struct drawing_options){0}, error)) ||
        !(shows[QUALITY_DRAFT] = show_create(stage, load(loading, error),
                                             &(struct drawing_options){.draft = true}, error)))
        return false;
    edition->tune = tune_create(&preset->audio, &preset->scene);
    name_look(edition, loading->request->source);
    describe(edition, loading);
    return true;
}

struct edition *edition_load(const struct edition_request *request, struct error *error)
{
    g_autoptr(GPtrArray) sets = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) variables = g_array_new(false, false, sizeof(struct preset_variable));
    struct loading loading = {request,
                              sets,
                              names,
                              variables,
                              .fence = {".", request->source->folder},
                              .witness = {note_path, note_variable, &loading}};
    struct edition *edition = g_new0(struct edition, 1);
    edition->clip = cJSON_CreateObject();
    if (fill(edition, &loading, error))
        return edition;
    edition_destroy(edition);
    return NULL;
}

void edition_destroy(struct edition *edition)
{
    if (!edition)
        return;
    for (int i = 0; i < QUALITY_COUNT; i++)
        show_destroy(edition->shows[i]);
    tune_release(&edition->tune);
    cJSON_Delete(edition->clip);
    g_free(edition);
}
