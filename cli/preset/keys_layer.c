// The keys that emitters and morphs share.
#include "cli/preset/keys.h"

#define SPRITE(field) FIELD(struct sprite, field)
static const struct key sprite_keys[] = {
    {"picture", KEY_PICTURE, SPRITE(picture), .required = true,
     .help = "One image, or a flipbook of frames laid out like text"},
    {"columns", KEY_INTEGER, SPRITE(columns), .initial = "1", WITHIN(1, 64),
     .help = "Frames across the flipbook"},
    {"rows", KEY_INTEGER, SPRITE(rows), .initial = "1", WITHIN(1, 64),
     .help = "Frames down the flipbook"},
    {"shuffle", KEY_FLAG, SPRITE(shuffle), .initial = "false", .needs = "columns|rows",
     .help = "Each particle starts at a frame of its own"},
    {"still", KEY_FLAG, SPRITE(still), .initial = "false", .needs = "columns|rows",
     .help = "Each particle keeps its first frame"},
    {"rate", KEY_NUMBER, SPRITE(rate), .initial = "0", WITHIN(0, 1000),
     .needs = "columns|rows still=false",
     .help = "Frames a second; 0 plays the book once in a life or a flight"},
    {0},
};
static const struct section sprite_section = {"Sprite", "a sprite", .keys = sprite_keys,
                                              .shorthand = "picture"};

static const struct key light_keys[] = {
    {"direction", VECTORS(TIMED), FIELD(struct light, direction), .initial = "[-0.4, 0.7, 0.6]",
     ANY_LENGTH, .help = "Toward the light"},
    {"color", COLORS(TIMED), FIELD(struct light, color), .initial = "#f0f0f0",
     .help = "The light on a face that points straight at it"},
    {"ambient", COLORS(TIMED), FIELD(struct light, ambient), .initial = "#686868",
     .help = "The light on every face"},
    {"glint", KEY_NUMBER, FIELD(struct light, glint), .initial = "0", WITHIN(0, 100),
     .help = "How brightly a face flashes, like foil, as it mirrors the light into the camera"},
    {0},
};
static const struct section light_section = {"Light", "a light", .keys = light_keys};

#define LAYER(field) FIELD(struct layer, field)
static const struct key look_keys[] = {
    {"name", KEY_TEXT, LAYER(name),
     .help = "For `--set` and `dump`. A named layer keeps its random draws when layers are moved"},
    {"seed", KEY_INTEGER, FIELD(struct layer_draft, seed), .initial = "0", WITHIN(0, UINT32_MAX),
     .help = "Picks another set of random draws for this layer"},
    {"hidden", KEY_FLAG, LAYER(hidden), .initial = "false",
     .help = "Leaves the layer out of the picture, but not its children or its share of the time"},
    {LETS, .help = "Names for the formulas of this layer and its children"},
    {"blend", KEY_CHOICE, LAYER(blend), .initial = "add", CHOICES("add", "mix", "solid", "volume"),
     .help = "`add` sums light, `mix` covers like paint, `solid` shows only the nearest, and "
             "`volume` is a medium, like smoke"},
    {"shape", KEY_CHOICE, LAYER(shape), .initial = "disc",
     CHOICES("disc", "square", "cube", "sprite"), .implied = "sprite",
     .help = "What each particle is drawn as"},
    {"size", NUMBERS(LOOK), LAYER(size), PRESENT(struct layer, has_size), .initial = "0.004",
     WITHIN(0, 1000), .replaces = "density",
     .help = "A particle's diameter. Without one, a morph's particles tile"},
    {"color", COLORS(LOOK), LAYER(color), .initial = "white",
     .help = "A particle's colour; in a morph it multiplies the picture's"},
    {"opacity", NUMBERS(LOOK), LAYER(opacity), .initial = "1", ANY_SHARE,
     .help = "Multiplies the colour's alpha"},
    {"offset", VECTORS(LOOK), LAYER(offset), .initial = "[0, 0, 0]", ANY_LENGTH,
     .help = "Moves where a particle is drawn, after all its other motion"},
    {"intensity", NUMBERS(TIMED), LAYER(intensity), .initial = "1", WITHIN(0, 1e4),
     .help = "Multiplies the linear colour, so that it can be brighter than white"},
    {"softness", KEY_NUMBER, LAYER(softness), .initial = "0", ANY_SHARE, .needs = "shape=disc",
     .help = "0 is a hard edge and 1 a glow"},
    {"aspect", KEY_NUMBER, LAYER(aspect), .initial = "1", WITHIN(0.01, 100),
     .needs = "shape=disc|square|sprite", .help = "Width over height"},
    {"angle", NUMBERS(DRAWN), LAYER(angle), .sees = ON_HOME, .initial = "0", ANY_ANGLE,
     .help = "Degrees by which a particle is turned"},
    {"spin", NUMBERS(DRAWN), LAYER(spin), .sees = ON_HOME, .initial = "0", ANY_ANGLE,
     .help = "Degrees a second by which it turns"},
    {"tumble", KEY_FLAG, LAYER(tumble), .initial = "false", .needs = "angle|spin",
     .help = "Each particle turns about an axis of its own, not about z"},
    {"sprite", GROUP(sprite), LAYER(sprite), .required = true, .needs = "shape=sprite",
     .help = "The picture that each particle shows"},
    {"light", GROUP(light), LAYER(light), PRESENT(struct layer, light.present),
     .help = "`true` takes the scene's `lights`, as a volume, a model or solid points do unless "
             "this is `false`. A map, "
             "or `true` where there are none, is a light of its own that shades particles by the "
             "way they face"},
    {"shadow", KEY_NUMBER, LAYER(shadow), .initial = "1", WITHIN(0, 100),
     .help = "Multiplies what the layer blocks of the scene's lights"},
    {"anisotropy", KEY_NUMBER, LAYER(anisotropy), .initial = "0", WITHIN(-0.9, 0.9),
     .help = "Above 0 it scatters their light forward, so that one behind it gives a bright rim"},
    {0},
};
const struct section look_section = {"Look", "a layer", "Keys of every layer and every child.",
                                     .keys = look_keys, .only_included = true};

static const struct key transform_keys[] = {
    {"position", VECTORS(TIMED), FIELD(struct transform, position), .initial = "[0, 0, 0]",
     ANY_LENGTH, .help = "Where the layer's origin lies"},
    {"rotation", VECTORS(TIMED), FIELD(struct transform, rotation), .initial = "[0, 0, 0]",
     ANY_ANGLE, .help = "Degrees about x, then y, then z"},
    {"scale", VECTORS(TIMED), FIELD(struct transform, scale), .initial = "1", ANY_SCALE, .fills = 3,
     .flat_z = 1, .help = "A factor for each axis, or one for all"},
    {0},
};
static const struct section transform_section = {"Transform", "a transform",
                                                 .keys = transform_keys};

static const struct key placement_keys[] = {
    {"delay", KEY_NUMBER, LAYER(delay), .initial = "0", ANY_TIME,
     .help = "Seconds by which the layer runs late, keyframes included"},
    {"transform", GROUP(transform), LAYER(transform),
     .help = "Moves the whole layer, with the particles already in flight"},
    {0},
};
const struct section placement_section = {"Placement", "a layer",
                                          "Keys of every layer. A child has its parent's.",
                                          .keys = placement_keys, .only_included = true};
