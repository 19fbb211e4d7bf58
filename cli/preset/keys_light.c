// The keys of a scene's lights.
#include "cli/preset/keys.h"

static const struct key lamp_keys[] = {
    {"direction", VECTORS(TIMED), FIELD(struct lamp, direction), .initial = "[-0.5, 0.75, 0.45]",
     ANY_LENGTH, .help = "Toward the light. With z below 0 it is behind, and gives a rim"},
    {"color", COLORS(TIMED), FIELD(struct lamp, color), .initial = "white", .help = "Its colour"},
    {"intensity", NUMBERS(TIMED), FIELD(struct lamp, intensity), .initial = "1", WITHIN(0, 100),
     .help = "At 1, what it reaches unshadowed shows its own colour"},
    {0},
};
const struct section lamp_section = {"Lamp", "a light", "One of the scene's `lights`, far away.",
                                     .keys = lamp_keys};

#define VOLUME(field) FIELD(struct volume, field)
static const struct key volume_keys[] = {
    {"center", KEY_POINT, VOLUME(center), PRESENT(struct volume, has_center),
     .initial = "[0, 0, 0]", .absent = "the camera's first target", ANY_LENGTH,
     .help = "The box's centre"},
    {"size", KEY_NUMBER, VOLUME(size), PRESENT(struct volume, has_size), .initial = "1",
     .absent = "the frame's longer side, there", WITHIN(0.001, 1e6), .help = "The box's width"},
    {"detail", KEY_NUMBER, VOLUME(detail), .initial = "1", WITHIN(0.1, 2),
     .help = "Multiplies the cells along each side. Less is softer, faster and smaller in memory"},
    {"scatter", KEY_NUMBER, VOLUME(scatter), .initial = "0.5", ANY_SHARE,
     .help =
         "How much light goes on into shadows, taking the medium's colour. 0 leaves them black"},
    {0},
};
const struct section volume_section = {
    "Volume", "the volume",
    "Shadows and a volume's order are finest in a box that stays put, and coarser beyond it.",
    .keys = volume_keys};
