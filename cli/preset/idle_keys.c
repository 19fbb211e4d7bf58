// Finds the keys that are well formed but do nothing, given the values of others. A value from a
// variable or from --set may differ in the next run, so it never makes a key idle.
#include "cli/base/parse.h"
#include "cli/preset/reader.h"

#include <string.h>

void idle_note(struct reader *reader, const struct node *entry, const char *unless)
{
    g_ptr_array_add(reader->idle, g_strdup_printf("%s: \"%s\" has no effect unless %s",
                                                  place_text(reader->arena, entry->key_place),
                                                  entry->key, unless));
}

// The names stand apart by spaces. A key from an alias may have its use where it was written.
static void note_keys(struct reader *reader, const struct node *map, const char *names,
                      const char *unless)
{
    g_auto(GStrv) list = g_strsplit(names, " ", 0);
    for (char **name = list; *name; name++) {
        const struct node *entry = node_find(map, *name);
        if (entry && !entry->aliased)
            idle_note(reader, entry, unless);
    }
}

static bool is_fixed(const struct node *node)
{
    for (const struct node *child = node ? node->first : NULL; child; child = child->next) {
        if (!is_fixed(child))
            return false;
    }
    return !node || node->kind != NODE_TEXT || (!node->written && node->place.line);
}

// Whether each of the keys is written as this number, or else absent where that counts.
static bool all_are(const struct node *map, const char *names, double wanted, bool if_absent)
{
    g_auto(GStrv) list = g_strsplit(names, " ", 0);
    for (char **name = list; *name; name++) {
        const struct node *node = node_find(map, *name);
        struct error ignored;
        double number = 0;
        if (node ? !node->text || !is_fixed(node) || !parse_number(node->text, &number, &ignored) ||
                       number != wanted
                 : !if_absent)
            return false;
    }
    return true;
}

static void check_switches(struct reader *reader, const struct node *map)
{
    static const struct {
        const char *group; // or NULL for the map itself
        const char *key;
        double off;
        const char *idle;
    } switches[] = {
        {"bloom", "strength", 0, "radius threshold"},
        {"camera", "aperture", 0, "focus"},
        {NULL, "speed", 0, "direction spread"},
        {NULL, "drag", 0, "wind"},
        {"orbit", "speed", 0, "axis center falloff"},
        {"trail", "length", 0, "segments taper fade"},
        {"twinkle", "amount", 0, "rate"},
        {"turbulence", "strength", 0, "size octaves roughness depth evolve"},
        {"turbulence", "octaves", 1, "roughness"},
        {"flow", "strength", 0, "size octaves roughness depth evolve drift seed onset"},
        {"flow", "octaves", 1, "roughness"},
        {"curl", "strength", 0, "size octaves roughness depth evolve"},
        {"curl", "octaves", 1, "roughness"},
        {"leave", "stagger", 0, "by angle center mask reverse ragged detail fray"},
        {"leave", "ragged", 1, "by angle center mask reverse"},
        {"leave", "ragged", 0, "detail fray"},
        {"leave", "fray", 1, "detail"},
        {"land", "ragged", 0, "detail fray"},
        {"land", "fray", 1, "detail"},
        {"land", "stagger", 0, "by angle center mask reverse ragged detail fray"},
        {"land", "ragged", 1, "by angle center mask reverse"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(switches); i++) {
        const struct node *group = switches[i].group ? node_find(map, switches[i].group) : map;
        if (!all_are(group, switches[i].key, switches[i].off, false))
            continue;
        g_autofree char *unless =
            g_strdup_printf("\"%s\" is other than %g", switches[i].key, switches[i].off);
        note_keys(reader, group, switches[i].idle, unless);
    }
}

static void check_look(struct reader *reader, const struct node *map, const struct layer *layer)
{
    if (all_are(map, "angle spin", 0, true))
        note_keys(reader, map, "tumble", "\"angle\" or \"spin\" is other than 0");
    else if (layer->shape == SHAPE_DISC && !layer->tumble && all_are(map, "aspect", 1, true) &&
             is_fixed(node_find(map, "shape")) && is_fixed(node_find(map, "tumble")))
        note_keys(reader, map, "angle spin",
                  "the disc has an \"aspect\" or \"tumble\", or the \"shape\" is another");
    const struct node *sprite = node_find(map, "sprite");
    if (all_are(sprite, "columns rows", 1, true))
        note_keys(reader, sprite, "shuffle still rate", "\"columns\" or \"rows\" is above 1");
}

static void check_emitter(struct reader *reader, const struct node *map, bool loops)
{
    if (loops)
        note_keys(reader, map, "prewarm", "\"loop\" is false; a loop starts full");
    if (all_are(map,
                "velocity speed radial_speed inherit_velocity acceleration wind flow force attract "
                "collide",
                0, true))
        note_keys(reader, map, "drag", "a velocity, a force or \"wind\" moves the particles");
}

// Whether the first so many of a list's items all have the key.
static bool items_have(const struct node *list, int count, const char *key)
{
    const struct node *item = list->first;
    for (int i = 0; item && i < count; i++, item = item->next) {
        if (!node_find(item, key))
            return false;
    }
    return true;
}

static void check_morph(struct reader *reader, const struct node *map, const struct morph *morph)
{
    const struct node *list = node_find(map, "pictures");
    if (all_are(map, "burst vortex", 0, true))
        note_keys(reader, map, "center", "\"burst\" or \"vortex\" is other than 0");
    if (morph->motion == MOTION_CLASSIC && !node_find(node_find(map, "curl"), "octaves"))
        note_keys(reader, node_find(map, "curl"), "roughness", "\"octaves\" is other than 1");
    if (!is_fixed(list) || !is_fixed(node_find(map, "source")) ||
        !is_fixed(node_find(map, "target")))
        return;

    bool pairs = false, scatters = false, gathers = false, globs = node_find(list, "glob");
    for (int i = 0; i + 1 < morph->slide_count; i++) {
        pairs |= morph->slides[i].picture && morph->slides[i + 1].picture;
        scatters |= morph->slides[i].scatter > 0;
        gathers |= morph->slides[i].gather > 0;
    }
    for (const struct node *item = list ? list->first : NULL; item; item = item->next)
        globs |= node_find(item, "glob") != NULL;
    if (!morph->has_models && !globs) {
        note_keys(reader, map, "gloss", "a slide is a model");
        note_keys(reader, node_find(map, "leave"), "tilt depth", "a slide is a model");
        note_keys(reader, node_find(map, "land"), "tilt depth", "a slide is a model");
    }
    if (!pairs && !globs)
        note_keys(reader, map, "match color_weight", "one picture follows another");
    if (!scatters && is_fixed(node_find(map, "scatter")))
        note_keys(reader, map, "leave", "\"scatter\" is other than 0");
    if (!gathers && is_fixed(node_find(map, "gather")))
        note_keys(reader, map, "land pull", "\"gather\" is other than 0");

    static const char *const times[] = {"hold", "scatter", "gather"};
    for (int i = 0; list && list->kind == NODE_LIST && !globs && i < 3; i++) {
        if (items_have(list, i ? morph->slide_count - 1 : list->count, times[i]))
            note_keys(reader, map, times[i], "some slide is without its own");
    }
}

static void check_scene(struct reader *reader, const struct node *root, const struct scene *scene)
{
    bool solids = false, only_light = true, sampled = !all_are(root, "shutter", 0, true);
    for (int i = 0; i < scene->layer_count; i++) {
        const struct layer *layer = &scene->layers[i];
        bool open = !is_fixed(node_find(reader->origins[i].node, "blend"));
        solids |= open || layer->blend == BLEND_SOLID;
        sampled |= open || layer->blend == BLEND_SOLID;
        only_light &= !open && layer->blend == BLEND_ADD;
    }
    if (!solids)
        note_keys(reader, root, "solid_blur", "a layer has \"blend: solid\"");
    if (!sampled)
        note_keys(reader, root, "samples", "there is a \"shutter\" or a solid layer");
    if (only_light)
        note_keys(reader, node_find(root, "bloom"), "threshold",
                  "a layer's \"blend\" is other than \"add\"; added light always glows");
    const struct node *duration = node_find(root, "duration");
    if (!node_is(duration, "audio") && is_fixed(duration))
        note_keys(reader, root, "stretch", "\"duration\" is \"audio\"");

    const struct node *background = node_find(root, "background");
    if (!is_fixed(background))
        return;
    if (scene_is_transparent(scene))
        note_keys(reader, background, "light", "the background's \"color\" is opaque");
    else if (scene->background.has_gradient && value_least(&scene->background.gradient, 3) == 1)
        note_keys(reader, background, "color", "it shows through the \"gradient\"");
}

static void check_light(struct reader *reader, const struct node *root, const struct scene *scene)
{
    bool any_lit = false, any_volume = false;
    for (int i = 0; i < scene->layer_count; i++) {
        const struct layer *layer = &scene->layers[i];
        const struct node *map = reader->origins[i].node;
        bool open = !is_fixed(node_find(map, "blend")) || !is_fixed(node_find(map, "light"));
        any_lit |= open || layer->lit;
        any_volume |= layer->blend == BLEND_VOLUME;
        if (!open && !layer->lit)
            note_keys(reader, map, "shadow anisotropy",
                      scene->lights.count
                          ? "the layer has \"light: true\""
                          : "the scene has \"lights\", and the layer \"light: true\"");
    }
    if (any_lit)
        return;
    note_keys(reader, root, "lights", "a layer has \"blend: volume\" or \"light: true\"");
    note_keys(reader, any_volume ? node_find(root, "volume") : root,
              any_volume ? "scatter" : "volume", "the scene's \"lights\" light a layer");
}

void idle_find(struct reader *reader, const struct node *root, const struct scene *scene)
{
    check_switches(reader, root);
    check_scene(reader, root, scene);
    check_light(reader, root, scene);
    for (int i = 0; i < scene->layer_count; i++) {
        const struct layer *layer = &scene->layers[i];
        const struct node *map = reader->origins[i].node;
        check_switches(reader, map);
        if (layer->type != LAYER_OVERLAY)
            check_look(reader, map, layer);
        if (layer->type == LAYER_EMITTER)
            check_emitter(reader, map, scene->loop && is_fixed(node_find(root, "loop")));
        if (layer->type == LAYER_MORPH)
            check_morph(reader, map, &layer->morph);
    }
}
