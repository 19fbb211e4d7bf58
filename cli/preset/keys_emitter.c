// The keys of emitters and their children.
#include "cli/preset/keys.h"
#include "cli/preset/keys_route.h"
#include "cli/preset/models.h"

#define BIRTH(field) FIELD(struct birth, field)
static const struct key birth_keys[] = {
    {"shape", KEY_CHOICE, BIRTH(shape), .initial = "point",
     CHOICES("point", "line", "box", "disc", "ring", "sphere", "cloud", "picture", "model", "path"),
     .implied = "picture|model|path",
     .help = "Discs, rings and pictures lie in the xy plane. A cloud thins out from its centre"},
    {"size", VECTORS(BORN), BIRTH(size), .initial = "0.5", ANY_LENGTH, .fills = 1,
     .needs = "shape=line", .help = "From one end to the other; one number runs along x"},
    {"size", VECTORS(BORN), BIRTH(size), .initial = "0.5", WITHIN(0, 1e6), .fills = 2,
     .needs = "shape=disc|ring|path|picture",
     .help = "Width, height and depth; one number is flat. A picture is fitted inside"},
    {"size", VECTORS(BORN), BIRTH(size), .initial = "0.5", WITHIN(0, 1e6), .fills = 3,
     .needs = "shape=box|sphere|cloud|model",
     .help = "Width, height and depth. A cloud's is four standard deviations. A model's is its "
             "longest side, and three numbers stretch it"},
    {"rotation", VECTORS(BORN), BIRTH(rotation), .initial = "[0, 0, 0]", ANY_ANGLE,
     .needs = "shape=line|box|disc|ring|sphere|cloud|path|picture|model",
     .help = "Degrees about x, then y, then z"},
    {"surface", KEY_FLAG, BIRTH(surface), .initial = "false", .needs = "shape=box|sphere",
     .help = "Births are on the skin only"},
    {"inner", KEY_NUMBER, BIRTH(inner), .initial = "1", ANY_SHARE, .needs = "shape=ring",
     .help = "The hole's share of the diameter"},
    {"picture", KEY_PICTURE, BIRTH(picture), .required = true, .needs = "shape=picture",
     .help = "The picture, video or text on which particles are born"},
    {"model", KEY_PATH, .required = true, .needs = "shape=model", .help = MODEL_HELP},
    UP_ROW(BIRTH(up), .needs = "shape=model"),
    {"weight", KEY_CHOICE, BIRTH(weight), .initial = "alpha", CHOICES("alpha", "brightness"),
     .needs = "shape=picture", .help = "What makes a spot more likely"},
    {"threshold", KEY_NUMBER, BIRTH(threshold), .initial = "0", WITHIN(0, 0.99),
     .needs = "shape=picture weight=brightness",
     .help = "Nothing is born on a spot darker than this grey"},
    ROUTE_ROWS(struct birth, "shape=path", NULL),
    {"colored", KEY_FLAG, BIRTH(route.colored), .initial = "false", .needs = "shape=path",
     .help = "Particles take the line's colour, times their own"},
    {"colored", KEY_FLAG, BIRTH(colored), .initial = "true", .needs = "shape=picture|model",
     .help = "Particles take the picture's or the model's colour, times their own"},
    {0},
};
static const struct section birth_section = {"Birth", "a birth", .keys = birth_keys,
                                             .shorthand = "shape"};

static const struct key orbit_keys[] = {
    {"speed", NUMBERS(DRAWN), FIELD(struct orbit, speed), .sees = ON_HOME, .initial = "0",
     .required = true, ANY_ANGLE, .help = "Degrees a second"},
    {"axis", KEY_POINT, FIELD(struct orbit, axis), .initial = "[0, 1, 0]", ANY_LENGTH,
     .help = "The direction of the axis"},
    {"center", KEY_POINT, FIELD(struct orbit, center), .initial = "[0, 0, 0]", ANY_LENGTH,
     .help = "A point on the axis"},
    {"falloff", KEY_NUMBER, FIELD(struct orbit, falloff), .initial = "0", WITHIN(0, 1000),
     .help = "The speed is divided by 1 + falloff * the distance from the axis at birth"},
    {0},
};
static const struct section orbit_section = {"Orbit", "an orbit", .keys = orbit_keys,
                                             .shorthand = "speed"};

static const struct key floor_keys[] = {
    {"height", KEY_NUMBER, FIELD(struct floor, height), .initial = "-0.5", ANY_LENGTH,
     .help = "The floor's y"},
    {"bounce", KEY_NUMBER, FIELD(struct floor, bounce), .initial = "0.5", ANY_SHARE,
     .help = "The share of vertical speed that a bounce keeps"},
    {"friction", KEY_NUMBER, FIELD(struct floor, friction), .initial = "0.2", ANY_SHARE,
     .help = "The share of horizontal speed that a bounce takes"},
    {0},
};
static const struct section floor_section = {"Floor", "a floor", .keys = floor_keys,
                                             .shorthand = "height"};

static const struct key curl_keys[] = {
    {"strength", KEY_NUMBER, FIELD(struct curl, strength), .initial = "0", WITHIN(0, 1000),
     .help = "The flow's root-mean-square speed, in units a second"},
    {"size", KEY_NUMBER, FIELD(struct curl, size), .initial = "0.5", WITHIN(0.001, 1000),
     .help = "The size of the largest swirls"},
    {"octaves", KEY_INTEGER, FIELD(struct curl, octaves), .initial = "2",
     WITHIN(1, CURL_MAX_OCTAVES), .help = "How many scales of swirl, each finer than the last"},
    {"roughness", KEY_NUMBER, FIELD(struct curl, roughness), .initial = "0.6", ANY_SHARE,
     .help = "Each octave's speed, as a share of the one before"},
    {"depth", KEY_NUMBER, FIELD(struct curl, depth), .initial = "1", ANY_SHARE,
     .help = "How freely it moves along z: 0 marbles a picture, and 1 folds it into veils"},
    {"evolve", KEY_NUMBER, FIELD(struct curl, evolve), .initial = "0.1", WITHIN(0, 100),
     .help = "How fast the flow changes, in cycles a second"},
    {0},
};
const struct section curl_section = {
    "Curl", "a curl field",
    "A swirling flow that neither gathers particles nor thins them out: an emitter's `turbulence` "
    "or `flow`, or a morph's `curl`.",
    .keys = curl_keys, .shorthand = "strength"};

static const struct key flow_keys[] = {
    {"velocity", VECTORS(STEP), FIELD(struct flow, velocity), .initial = "[0, 0, 0]", ANY_FORCE,
     .help = "Adds to the curl field; a formula of `p` and `time` is a field of your own"},
    {"drift", KEY_POINT, FIELD(struct flow, drift), .initial = "[0, 0, 0]", WITHIN(-100, 100),
     .help = "The field's own velocity. Near the particles' own, it folds them far more"},
    {"seed", KEY_INTEGER, FIELD(struct flow, seed), .initial = "0", WITHIN(0, UINT32_MAX),
     .help = "Picks another field. Layers with the same flow move as one fluid"},
    {"onset", KEY_NUMBER, FIELD(struct flow, onset), .initial = "0", WITHIN(0, STEPPED_MAX_LIFE),
     .help = "Seconds of a life over which the flow sets in, so that a jet starts smooth"},
    {0},
};
static const struct section flow_section = {"Flow",
                                            "a flow",
                                            "A curl field that carries particles in fine steps.",
                                            {&curl_section},
                                            .keys = flow_keys,
                                            .shorthand = "strength",
                                            .field_shorthand = "velocity"};

static const struct key trail_keys[] = {
    {"length", KEY_NUMBER, FIELD(struct trail, length), .initial = "0", .required = true, ANY_SPAN,
     .help = "Seconds of the particle's past"},
    {"segments", KEY_INTEGER, FIELD(struct trail, segments), .initial = "8",
     WITHIN(1, TRAIL_MAX_SEGMENTS), .help = "Straight pieces; more follow a curve better"},
    {"taper", KEY_NUMBER, FIELD(struct trail, taper), .initial = "1", ANY_SHARE,
     .help = "The share of its size that is lost at the tail"},
    {"fade", KEY_NUMBER, FIELD(struct trail, fade), .initial = "1", ANY_SHARE,
     .help = "The share of its opacity that is lost at the tail"},
    {0},
};
static const struct section trail_section = {"Trail", "a trail", .keys = trail_keys,
                                             .shorthand = "length"};

static const struct key twinkle_keys[] = {
    {"amount", KEY_NUMBER, FIELD(struct twinkle, amount), .initial = "0", .required = true,
     ANY_SHARE, .help = "How deep the flicker is"},
    {"rate", KEY_NUMBER, FIELD(struct twinkle, rate), .initial = "8", WITHIN(0, 1000),
     .help = "Flickers a second"},
    {0},
};
static const struct section twinkle_section = {"Twinkle", "a twinkle", .keys = twinkle_keys,
                                               .shorthand = "amount"};

#define EMITTER(field) FIELD(struct layer, emitter.field)
static const struct key particle_keys[] = {
    {"count", KEY_INTEGER, EMITTER(count), .initial = "1000", WITHIN(1, LAYER_MAX_PARTICLES),
     .help = "Slots, each with one particle at a time. In a child, particles for each parent"},
    {"density", KEY_NUMBER, EMITTER(density), .absent = "none", WITHIN(1e-6, 1e4),
     .replaces = "size",
     .help = "The area of all `count` particles together, in place of `size`. The count then "
             "changes only the grain"},
    {"life", NUMBERS(DRAWN), EMITTER(life), .initial = "2", ANY_SPAN, CHOICES("forever"),
     .blind = ON_CLIP | ON_TIME | ON_LIFE,
     .help = "Seconds that a particle lives. `forever` is born at 0 and never dies"},
    {"emission", NUMBERS(BORN), EMITTER(emission), .initial = "1", ANY_SHARE,
     .help = "The share of births that happen"},
    {"birth", GROUP(birth), EMITTER(birth), .absent = "point",
     .help = "The shape in which particles are born"},
    {"position", VECTORS(BORN), EMITTER(position), .initial = "[0, 0, 0]", ANY_LENGTH,
     .help = "The birth shape's centre; in a child, measured from the parent"},
    {"follow", GROUP(follow), EMITTER(follow), PRESENT(struct layer, emitter.follow.present),
     .help = "Moves that centre along a drawing's lines"},
    {"velocity", VECTORS(BORN), EMITTER(velocity), .sees = ON_HOME, .initial = "[0, 0, 0]",
     ANY_LENGTH, .help = "Units a second at birth; `speed` and `radial_speed` add to it"},
    {"speed", NUMBERS(BORN), EMITTER(speed), .sees = ON_HOME, .initial = "0", ANY_LENGTH,
     .help = "Units a second along the direction"},
    {"direction", VECTORS(BORN), EMITTER(direction), .sees = ON_HOME, .initial = "[0, 1, 0]",
     ANY_LENGTH, .needs = "speed", .help = "The axis of the cone that particles leave in"},
    {"spread", NUMBERS(BORN), EMITTER(spread), .sees = ON_HOME, .initial = "0", WITHIN(0, 180),
     .needs = "speed", .help = "The cone's half angle; 180 is every direction"},
    {"radial_speed", NUMBERS(BORN), EMITTER(radial_speed), .sees = ON_HOME, .initial = "0",
     ANY_LENGTH,
     .help = "Units a second away from the birth shape's centre, or along a model's normal"},
    {"inherit_velocity", KEY_NUMBER, EMITTER(inherit_velocity), .initial = "0", WITHIN(-10, 10),
     .help = "The share taken of a keyframed position's or pen's velocity, or in a child of the "
             "parent's"},
    {"acceleration", VECTORS(DRAWN), EMITTER(acceleration), .sees = ON_HOME, .initial = "[0, 0, 0]",
     ANY_FORCE, .help = "Units a second, each second"},
    {"drag", NUMBERS(DRAWN), EMITTER(drag), .sees = ON_HOME, .initial = "0", WITHIN(0, 1000),
     .help = "How fast velocity decays toward the wind's, per second"},
    {"wind", KEY_POINT, EMITTER(wind), .initial = "[0, 0, 0]", ANY_LENGTH, .needs = "drag",
     .help = "The air's velocity"},
    {"orbit", GROUP(orbit), EMITTER(orbit), .help = "Carries particles around an axis"},
    {"floor", GROUP(floor), EMITTER(floor), PRESENT(struct layer, emitter.floor.present),
     .help = "A level plane that particles bounce on"},
    {"turbulence", GROUP(curl), EMITTER(turbulence), .help = "Draws particles into wisps"},
    {"flow", GROUP(flow), EMITTER(flow), PRESENT(struct layer, emitter.flow.present),
     .help = "Carries particles 60 times a second, which folds them into fine sheets"},
    {"force", VECTORS(STEP), EMITTER(force), PRESENT(struct layer, emitter.has_force),
     .sees = ON_VELOCITY, .initial = "[0, 0, 0]", ANY_FORCE,
     .help = "An acceleration that is read at every step; a formula may use `p`, `v` and `time`"},
    {"attract", LIST_OF(attractor, MAX_ATTRACTORS), EMITTER(attractors),
     .help = "Points that pull, repel or swirl"},
    {"collide", LIST_OF(collider, MAX_COLLIDERS), EMITTER(colliders),
     .help = "Solids that particles bounce off, slide along and rest on"},
    {"size_over_life", NUMBERS(CURVE), EMITTER(size_over_life), .initial = "1", WITHIN(0, 1000),
     .help = "Multiplies the size, from birth at 0 to death at 1"},
    {"opacity_over_life", NUMBERS(CURVE), EMITTER(opacity_over_life), .initial = "1", ANY_SHARE,
     .help = "Multiplies the opacity likewise"},
    {"color_over_life", COLORS(CURVE), EMITTER(color_over_life), .initial = "white",
     .help = "Multiplies the colour likewise"},
    {"trail", GROUP(trail), EMITTER(trail), .needs = "blend=add|mix|volume",
     .help = "A tail along the path that the particle has come"},
    {"twinkle", GROUP(twinkle), EMITTER(twinkle), .help = "Makes each particle flicker"},
    {"links", GROUP(links), EMITTER(links), PRESENT(struct layer, emitter.links.present),
     .needs = "blend=add|mix", .help = "Joins particles that are near each other with lines"},
    {"children", KEY_CHILDREN, .section = &child_section,
     .help = "Emitters whose particles are born from these"},
    {0},
};
static const struct section particle_section = {
    "Particles",     "an emitter",          "Keys of emitters and of their children.",
    {&look_section}, .keys = particle_keys, .only_included = true};

static const struct key emitter_keys[] = {
    {"type", KEY_CHOICE, .required = true, CHOICES("emitter"), .help = "The kind of layer"},
    {"start", KEY_START, EMITTER(start), .absent = "0 to the longest life, or all through a loop",
     ANY_TIME, CHOICES("beats", "onsets"),
     .help = "`a..b` first starts slot i at a + (b - a) * i / count; one number is a burst. A "
             "list, `beats` and `onsets` give a burst of `count` at each time, which may overlap "
             "and don't repeat"},
    {"repeat", KEY_FLAG, EMITTER(repeat), .initial = "true",
     .help = "A slot is born again after it dies"},
    {"every", KEY_NUMBER, EMITTER(every), .absent = "the slot's life",
     WITHIN(0.000001, SCENE_MAX_SECONDS), .needs = "repeat=true",
     .help =
         "Seconds between a slot's births, for repeating bursts; no less than the longest life"},
    {"reseed", KEY_FLAG, EMITTER(reseed), .initial = "true", .needs = "repeat=true",
     .help = "Each life draws new values; otherwise all of a slot's lives are the same"},
    {"prewarm", KEY_FLAG, EMITTER(prewarm), .initial = "false", .needs = "repeat=true",
     .help = "The emitter is already flowing at time 0"},
    {"stop", KEY_NUMBER, EMITTER(stop), .absent = "never", ANY_TIME,
     .help = "No particle is born from this time on"},
    {0},
};
const struct section emitter_section = {"Emitter",
                                        "an emitter",
                                        "A layer in which each particle is a formula of time.",
                                        {&particle_section, &placement_section},
                                        .keys = emitter_keys};

static const struct key child_keys[] = {
    {"on", KEY_CHOICE, EMITTER(spawn), .initial = "death", CHOICES("death", "path", "hit"),
     .help = "Born all at once where the parent dies, one by one along its path, or where it hits "
             "a collider. On a hit, the y of `direction` points out of the surface"},
    {"hits", KEY_INTEGER, EMITTER(hits.count), .initial = "1", WITHIN(1, MAX_HITS),
     .needs = "on=hit", .help = "How many of the parent's first hits each have `count` children"},
    {"least_speed", KEY_NUMBER, EMITTER(hits.least_speed), .initial = "0.05", WITHIN(0, 1e6),
     .needs = "on=hit", .help = "The speed into a surface below which a touch is no hit"},
    {"inherit_color", KEY_FLAG, EMITTER(inherit_color), .initial = "false",
     .help = "Takes the parent's colour, times its own"},
    {0},
};
const struct section child_section = {
    "Child",
    "a child",
    "An emitter that takes its times and places of birth from its parent's particles.",
    {&particle_section},
    .keys = child_keys,
    .defaults = "{count: 20, life: 1}"};

static const struct key spark_keys[] = {
    {"on", KEY_CHOICE, EMITTER(sparks.on), .initial = "leave", CHOICES("leave", "land"),
     .help = "Born at a cell as it leaves a picture, or as it lands in one"},
    {"cells", KEY_INTEGER, EMITTER(sparks.cells), .initial = "1000", WITHIN(1, SPARKS_MAX_CELLS),
     .help = "How many of each picture's cells have children; `count` is how many each has"},
    {"inherit_color", KEY_FLAG, EMITTER(inherit_color), .initial = "false",
     .help = "Takes the cell's colour, times its own"},
    {0},
};
const struct section spark_section = {
    "Spark",
    "a morph's child",
    "A morph's child: an emitter that takes its times and places of birth from the cells.",
    {&particle_section},
    .keys = spark_keys,
    .defaults = "{count: 1, life: 1}"};
