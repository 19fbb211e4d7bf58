// The keys of following a path and of links, and what they must satisfy.
#include "cli/preset/keys_route.h"

#include "cli/preset/reader.h"

static const struct key follow_keys[] = {
    ROUTE_ROWS(struct follow, NULL),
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

bool routes_check(struct reader *reader, const struct node *node, const struct scene *scene,
                  int layer)
{
    const struct emitter *emitter = &scene->layers[layer].emitter;
    if (!check_route(reader, node_find(node, "birth"), &emitter->birth.route) ||
        !check_route(reader, node_find(node, "follow"), &emitter->follow.route))
        return false;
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
