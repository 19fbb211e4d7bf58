#include "cli/preset/preset.h"

#include "cli/base/parse.h"
#include "cli/preset/document.h"
#include "cli/preset/edit.h"
#include "cli/preset/formula/formulas.h"
#include "cli/preset/keys_route.h"
#include "cli/preset/load.h"
#include "cli/preset/reader.h"

#include <string.h>

// Comes before the other keys, which a later version may have changed.
static bool read_version(struct reader *reader, const struct node *node)
{
    int64_t version = 1, latest = (int64_t)section_find(&scene_section, "version")->most;
    reader->key = "version";
    if (node && !reader_expect_text(reader, node, "a whole number"))
        return false;
    if (node && !parse_integer(node->text, 1, INT32_MAX, &version, reader->error))
        return reader_blame(reader, node);
    reader->version = (int)version;
    return version <= latest ||
           reader_fail(reader, node,
                       "this preset needs a newer Motes; this one reads up to version %d",
                       (int)latest);
}

// --audio goes in as the key, so that the preset's fades apply to it.
static bool set_track(struct arena *arena, struct node *root, const char *path, struct error *error)
{
    if (!edit_set(arena, root, "audio.file=track", error))
        return false;
    struct node *file = node_find(node_find(root, "audio"), "file");
    file->text = arena_copy(arena, path);
    file->place = (struct place){.file = "--audio"};
    return true;
}

static struct node *read_tree(struct arena *arena, const struct preset_source *source,
                              const struct preset_options *options, GPtrArray *used,
                              struct error *error)
{
    struct node *root = document_parse(arena, source, error);
    if (!root)
        return NULL;
    if (root->kind != NODE_MAP) {
        place_fail(root->place, error, "a preset is a map of keys such as \"layers:\", not %s",
                   node_describe(arena, root));
        return NULL;
    }
    for (int i = 0; i < options->set_count; i++) {
        if (!edit_set(arena, root, options->sets[i], error))
            return NULL;
    }
    if (!edit_variables(arena, root, options, used, error) ||
        (options->audio && !set_track(arena, root, options->audio, error)))
        return NULL;
    return root;
}

static void *keep_list(struct arena *arena, GPtrArray *list, int *count)
{
    *count = (int)list->len;
    return arena_adopt(arena, g_ptr_array_steal(list, NULL));
}

static bool fill_preset(struct preset *preset, const struct preset_source *source,
                        const struct preset_options *options, struct trial *trial,
                        struct error *error)
{
    struct arena *arena = preset->arena;
    g_autoptr(GPtrArray) pictures = g_ptr_array_new();
    g_autoptr(GPtrArray) inputs = g_ptr_array_new();
    g_autoptr(GPtrArray) used = g_ptr_array_new();
    g_autoptr(GArray) timed = g_array_new(false, false, sizeof(struct timed_value));
    struct reader reader = {arena,
                            error,
                            .layer = -1,
                            .lenient = trial->lenient,
                            .idle = trial->idle,
                            .witness = options->witness,
                            .pictures = pictures,
                            .inputs = inputs,
                            .timed = timed};
    struct scene_draft draft = {0};
    reader.draft = &draft;
    reader.excerpt = trial->excerpt;
    reader.listener = preset->listener = listener_create(&draft.audio, &draft.scene.fps);
    if (source->path)
        g_ptr_array_add(inputs, arena_copy(arena, source->path));

    const struct node *root = read_tree(arena, source, options, used, error);
    if (!root || !read_version(&reader, node_find(root, "version")) || !lets_open(&reader, root) ||
        !section_read(&reader, &scene_section, root, NULL, &draft) || !lets_check(&reader, root) ||
        !layers_read(&reader, node_find(root, "layers"), &draft) ||
        !duration_read(&reader, root, &draft) || !formulas_settle(&reader, &draft.scene))
        return false;

    routes_trim(&reader, &draft.scene);
    idle_find(&reader, root, &draft.scene);
    trial->version = reader.version;
    if (draft.audio.path)
        g_ptr_array_add(inputs, (char *)draft.audio.path);
    preset->scene = draft.scene;
    preset->scene.timed_count = (int)timed->len;
    preset->scene.timed = arena_adopt(arena, g_array_steal(timed, NULL));
    preset->audio = draft.audio;
    preset->timed_by_audio = node_is(node_find(root, "duration"), "audio");
    listener_borrow(preset->listener, &preset->audio, &preset->scene.fps);
    preset->pictures = keep_list(arena, pictures, &preset->picture_count);
    preset->inputs = keep_list(arena, inputs, &preset->input_count);
    preset->variables_used = keep_list(arena, used, &preset->variables_used_count);
    digest_scene(&reader, &preset->scene, &preset->audio, preset->digest);
    return true;
}

struct preset *preset_try(const struct preset_source *source, const struct preset_options *options,
                          struct trial *trial, struct error *error)
{
    struct preset *preset = g_new0(struct preset, 1);
    preset->arena = arena_create();
    g_ptr_array_set_size(trial->idle, 0);
    *trial->excerpt = 0;
    if (fill_preset(preset, source, options, trial, error))
        return preset;
    preset_destroy(preset);
    return NULL;
}

void preset_destroy(struct preset *preset)
{
    if (!preset)
        return;
    listener_destroy(preset->listener);
    arena_destroy(preset->arena);
    g_free(preset);
}

bool preset_uses_variable(const struct preset *preset, const char *name)
{
    for (int i = 0; i < preset->variables_used_count; i++) {
        if (strcmp(preset->variables_used[i], name) == 0)
            return true;
    }
    return false;
}
