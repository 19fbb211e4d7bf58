// The keys of attractors and colliders.
#include "cli/preset/keys.h"

#define ATTRACTOR(field) FIELD(struct attractor, field)
static const struct key attractor_keys[] = {
    {"position", VECTORS(TIMED), ATTRACTOR(position), .initial = "[0, 0, 0]", ANY_LENGTH,
     .help = "Its centre"},
    {"strength", NUMBERS(TIMED), ATTRACTOR(strength), .initial = "1", ANY_FORCE,
     .help = "The acceleration toward it, at the radius. Below 0 it repels"},
    {"radius", NUMBERS(TIMED), ATTRACTOR(radius), .initial = "0.2", WITHIN(0.0001, 1e6),
     .help = "Where it pulls hardest. Within that it is a spring, and beyond it gravity"},
    {"swirl", NUMBERS(TIMED), ATTRACTOR(swirl), .initial = "0", ANY_FORCE,
     .help = "The acceleration round the axis, at the radius; anticlockwise from the axis's tip"},
    {"axis", VECTORS(TIMED), ATTRACTOR(axis), .initial = "[0, 0, 1]", ANY_LENGTH, .needs = "swirl",
     .help = "The direction of the swirl's axis"},
    {0},
};
const struct section attractor_section = {"Attractor", "an attractor",
                                          "A point that draws an emitter's particles in.",
                                          .keys = attractor_keys, .shorthand = "strength"};

#define COLLIDER(field) FIELD(struct collider, field)
static const struct key collider_keys[] = {
    {"shape", KEY_CHOICE, COLLIDER(shape), .initial = "plane",
     CHOICES("plane", "sphere", "box", "picture"), .implied = "picture",
     .help = "A plane has no edges, and is solid below"},
    {"picture", KEY_PICTURE, COLLIDER(picture), .required = true, .needs = "shape=picture",
     .help = "The picture or text. It is solid where its alpha is over half of its greatest"},
    {"position", VECTORS(TIMED), COLLIDER(position), .initial = "[0, 0, 0]", ANY_LENGTH,
     .help = "Its centre"},
    {"size", VECTORS(TIMED), COLLIDER(size), .initial = "0.5", WITHIN(0, 1e6), .fills = 3,
     .needs = "shape=sphere|box", .help = "Width, height and depth. A depth of 0 has no end"},
    {"size", VECTORS(TIMED), COLLIDER(size), .initial = "0.5", WITHIN(0, 1e6), .fills = 2,
     .needs = "shape=picture",
     .help = "The picture is fitted inside, as a birth's is. Without a depth, that has no end"},
    {"rotation", VECTORS(TIMED), COLLIDER(rotation), .initial = "[0, 0, 0]", ANY_ANGLE,
     .help = "Degrees about x, then y, then z"},
    {"bounce", KEY_NUMBER, COLLIDER(bounce), .initial = "0.5", ANY_SHARE,
     .help = "The share of the speed into it that a bounce keeps"},
    {"friction", KEY_NUMBER, COLLIDER(friction), .initial = "0.2", ANY_SHARE,
     .help = "The share of the speed along it that a bounce takes. It also holds what lies on a "
             "slope: up to 45 degrees at 0.5, and on any at 1"},
    {"kill", KEY_FLAG, COLLIDER(kill), .initial = "false", .help = "What touches it dies"},
    {0},
};
const struct section collider_section = {
    "Collider", "a collider", "A solid that an emitter's particles meet. It isn't drawn.",
    .keys = collider_keys, .shorthand = "shape"};
