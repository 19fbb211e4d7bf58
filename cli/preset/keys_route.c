// The keys of following a path and of links, and what they must satisfy.
#include "cli/preset/keys_route.h"

#include "cli/base/warning.h"
#include "cli/media/picture.h"
#include "cli/preset/reader.h"

static const struct key follow_keys[] = {
    ROUTE_ROWS(struct follow, NULL, "`= phase`"),
    {"size", KEY_PAIR, FIELD(struct follow, size), .initial = "0.5", WITHIN(0, 1e6),
     .help = "The width and height that the picture is fitted inside"},
    {"rotation", KEY_POINT, FIELD(struct follow, rotation), .initial = "[0, 0, 0]", ANY_ANGLE,
     .help = "Degrees about x, then y, then z"},
    {0},
};
const struct section follow_section = {
    "Follow", "\"follow\"", "A place on a drawing's lines, which is added to `position`.",
    .keys = follow_keys, .shorthand = "path"};

#define LINKS(field) FIELD(struct links, field)
static const struct key links_keys[] = {
    {"distance", NUMBERS(TIMED), LINKS(distance), .initial = "0", .required = true, WITHIN(0, 1e6),
     .help = "Particles nearer than this are joined. It is measured before the layer's transform"},
    {"width", NUMBERS(TIMED), LINKS(width), .initial = "0.001", WITHIN(0, 1),
     .help = "How wide a line is"},
    {"color", COLORS(TIMED), LINKS(color), .initial = "white",
     .help = "Multiplies the colour, which runs from one particle's to the other's"},
    {"opacity", NUMBERS(TIMED), LINKS(opacity), .initial = "1", ANY_SHARE,
     .help = "Multiplies that of the fainter particle"},
    {"fade", KEY_NUMBER, LINKS(fade), .initial = "1", WITHIN(0.01, 1),
     .help = "The last share of the distance, over which a line fades to nothing"},
    {"ease", KEY_NUMBER, LINKS(ease), .initial = "0.25", ANY_SPAN,
     .help = "Seconds over which a particle's lines come after its birth, and go before its death"},
    {0},
};
const struct section links_section = {"Links", "\"links\"",
                                      "Lines between the particles that are near each other.",
                                      .keys = links_keys, .shorthand = "distance"};

// The first of a picture's keys that works on pixels alone, or NULL.
static const char *key_for_pixels(const struct picture *picture)
{
    const struct dressing *dressing = &picture->dressing;
    const char *name = dressing->plate.present             ? "plate"
                       : dressing->outline.present         ? "outline"
                       : dressing->shadow.present          ? "drop_shadow"
                       : dressing->tint.kind != PAINT_NONE ? "tint"
                       : dressing->corner_radius > 0       ? "corner_radius"
                       : picture->key.present              ? "key"
                       : picture->alpha_from               ? "alpha_from"
                                                           : NULL;
    for (int i = 0; !name && i < picture->part_count; i++)
        name = key_for_pixels(picture->parts[i]);
    return name;
}

static bool check_route(struct reader *reader, const struct node *map, const struct route *route)
{
    const char *name = route->picture ? key_for_pixels(route->picture) : NULL;
    return !name || place_fail(map->place, reader->error,
                               "path: a path is only lines, so it can't have \"%s\"", name);
}

bool routes_finish(struct reader *reader, const struct node *node, struct layer *layer)
{
    struct emitter *emitter = &layer->emitter;
    emitter->birth.route.adds_color = emitter->birth.route.colored && layer->blend == BLEND_ADD;
    const struct node *follow = node_find(node, "follow");
    if (!emitter->follow.present || node_find(follow, "along"))
        return true;
    struct node *lap = node_create(reader->arena, NODE_TEXT, follow->place);
    lap->text = "= phase";
    reader->key = "along";
    return field_read(reader, section_find(&follow_section, "along"), lap,
                      &emitter->follow.route.along);
}

static void warn_if_parked(struct reader *reader, const struct node *node,
                           const struct emitter *emitter)
{
    if (emitter->follow.route.along.timed && emitter->life.forever && !emitter->bursts.source &&
        emitter->start[0] == emitter->start[1])
        warn("%s: \"follow\" moves only the place of birth, so particles that live for ever stay "
             "where they began; for a head, give many a short life, such as 0.1",
             place_text(reader->arena, node_find(node, "follow")->key_place));
}

bool routes_check(struct reader *reader, const struct node *node, const struct scene *scene,
                  int layer)
{
    const struct emitter *emitter = &scene->layers[layer].emitter;
    if (!check_route(reader, node_find(node, "birth"), &emitter->birth.route) ||
        !check_route(reader, node_find(node, "follow"), &emitter->follow.route))
        return false;
    warn_if_parked(reader, node, emitter);
    if (!emitter->links.present)
        return true;
    uint64_t most = emitter->parent < 0 && !emitter->bursts.source
                        ? emitter->count
                        : emitter_particle_count(scene, layer) /
                              (emitter->trail.length > 0 ? emitter->trail.segments + 1 : 1);
    return most <= LINKS_MAX_PARTICLES ||
           place_fail(node_find(node, "links")->key_place, reader->error,
                      "links: at most %d particles can be linked, and this layer may have %llu at "
                      "once; lower a count",
                      LINKS_MAX_PARTICLES, (unsigned long long)most);
}

static void list_undecided(GPtrArray *list, const struct picture *picture)
{
    if (picture && !picture->trim_given &&
        (picture->kind == PICTURE_FILE || picture->kind == PICTURE_ARTWORK))
        g_ptr_array_add(list, (void *)picture);
    for (int i = 0; picture && i < picture->part_count; i++)
        list_undecided(list, picture->parts[i]);
}

static char *full_name(const struct picture *picture)
{
    return picture->kind == PICTURE_FILE ? g_canonicalize_filename(picture->path, NULL)
                                         : g_strdup(picture->path);
}

void routes_trim(struct reader *reader, const struct scene *scene)
{
    g_autoptr(GPtrArray) undecided = g_ptr_array_new();
    for (int i = 0; i < scene->layer_count; i++) {
        list_undecided(undecided, scene->layers[i].emitter.birth.route.picture);
        list_undecided(undecided, scene->layers[i].emitter.follow.route.picture);
    }
    g_autoptr(GHashTable) pages = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; undecided->len > 0 && i < reader->pictures->len; i++) {
        const struct picture *picture = reader->pictures->pdata[i];
        if (picture->path && !picture->trim && !g_ptr_array_find(undecided, picture, NULL))
            g_hash_table_add(pages, full_name(picture));
    }
    for (guint i = 0; i < undecided->len; i++) {
        struct picture *picture = undecided->pdata[i];
        g_autofree char *name = full_name(picture);
        picture->trim = !g_hash_table_contains(pages, name);
    }
}
