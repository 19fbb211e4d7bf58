// The keys of morphs and of pictures.
#include "cli/preset/keys.h"

#define TEXT(field) FIELD(struct text, field), .needs = "text"
static const struct key picture_keys[] = {
    {"image", KEY_PATH, .needs = "!text",
     .help = "A picture file, or `builtin:NAME` for artwork that comes with Motes"},
    {"text", KEY_TEXT, FIELD(struct text, string),
     .help = "Words to draw, on one line or several, shrunk to fit. Never read as markup"},
    {"font", KEY_TEXT, TEXT(family), .initial = TEXT_DEFAULT_FAMILY,
     .help = "An installed family, or the path of a font file"},
    {"weight", KEY_INTEGER, TEXT(weight), .initial = "700", WITHIN(100, 1000),
     .help = "400 is regular and 700 bold"},
    {"italic", KEY_FLAG, TEXT(italic), .initial = "false", .help = "Slants the letters"},
    {"color", KEY_COLOR, TEXT(color), .initial = "white", .help = "The letters' colour"},
    {"align", KEY_CHOICE, TEXT(align), .initial = "center", CHOICES("center", "left", "right"),
     .help = "How several lines line up"},
    {"letter_spacing", KEY_NUMBER, TEXT(letter_spacing), .initial = "0", WITHIN(-0.5, 4),
     .help = "Added between letters, in ems"},
    {"line_height", KEY_NUMBER, TEXT(line_height), .initial = "1", WITHIN(0.25, 8),
     .help = "A multiple of the font's own"},
    {0},
};
const struct section picture_section = {"Picture", "a picture", "An image or a text.",
                                        .keys = picture_keys, .shorthand = "image"};

#define SLIDE(field) FIELD(struct slide_draft, timing.field), .absent = "the morph's"
static const struct key slide_keys[] = {
    {"glob", KEY_PATH, .needs = "!image !text",
     .help = "A slide for each file that matches `*`, `?`, `[a-z]` or `{jpg,png}` in either letter "
             "case, in natural order (2 before 10). A folder stands for the pictures in it"},
    {"hold", KEY_NUMBER, SLIDE(hold), ANY_SPAN, .help = "Seconds at rest on this picture"},
    {"scatter", KEY_NUMBER, SLIDE(scatter), WITHIN(0, MORPH_MAX_SECONDS),
     .help = "Seconds flowing away from this picture"},
    {"gather", KEY_NUMBER, SLIDE(gather), WITHIN(0, MORPH_MAX_SECONDS),
     .help = "Seconds flying home to the next one"},
    {0},
};
const struct section slide_section = {"Slide",
                                      "a slide",
                                      "One of a morph's pictures. The image `none` is no picture "
                                      "at all; as the first slide it has no "
                                      "hold unless it gives its own.",
                                      {&picture_section},
                                      .keys = slide_keys,
                                      .shorthand = "image"};

#define ORDER(field) FIELD(struct order, field)
static const struct key order_keys[] = {
    {"by", KEY_CHOICE, ORDER(by), .initial = "noise",
     CHOICES("direction", "radius", "brightness", "noise", "random", "mask"), .implied = "mask",
     .help = "What decides a particle's turn. With `brightness` and `mask`, dark goes first"},
    {"angle", KEY_NUMBER, ORDER(angle), .initial = "0", ANY_ANGLE, .needs = "by=direction",
     .help = "0 sweeps to the right and 90 upward"},
    {"center", KEY_POINT, ORDER(center), .initial = "[0, 0]", ANY_LENGTH, .needs = "by=radius",
     .help = "Where the front starts"},
    {"mask", KEY_PICTURE, ORDER(mask), .required = true, .needs = "by=mask",
     .help = "A picture whose brightness gives the order"},
    {"reverse", KEY_FLAG, ORDER(reverse), .initial = "false", .help = "The last go first"},
    {"stagger", KEY_NUMBER, ORDER(stagger), .initial = "0.6", WITHIN(0, 0.95),
     .help = "The share of the scatter or gather over which the turns are spread"},
    {"ragged", KEY_NUMBER, ORDER(ragged), .initial = "0.08", ANY_SHARE,
     .help = "How much noise breaks up the front"},
    {0},
};
static const struct section order_section = {"Order", "an order",
                                             "Which particles `leave`, or `land`, before which.",
                                             .keys = order_keys, .shorthand = "by"};

#define MORPH(field) FIELD(struct layer, morph.field)
#define TIMING(field) FIELD(struct layer_draft, timing.field)
#define SMOOTH(field) MORPH(field), .needs = "motion=smooth"
static const struct key morph_keys[] = {
    {"type", KEY_CHOICE, .required = true, CHOICES("morph"), .help = "The kind of layer"},
    {"source", KEY_SLIDE, .section = &slide_section, .required = true, .needs = "!pictures",
     .help = "The first picture. Alone, it morphs back into itself"},
    {"target", KEY_SLIDE, .section = &slide_section, .needs = "!pictures",
     .help = "The second picture"},
    {"pictures", KEY_SLIDES, .section = &slide_section,
     .help = "A slideshow. It stays on the last picture, or in a loop returns to the first"},
    {"hold", KEY_NUMBER, TIMING(hold), .initial = "1", ANY_SPAN,
     .help = "Seconds at rest on each picture"},
    {"scatter", KEY_NUMBER, TIMING(scatter), .initial = "1.5", WITHIN(0, MORPH_MAX_SECONDS),
     .help = "Seconds flowing away. After `none`, this has happened before the gather begins"},
    {"gather", KEY_NUMBER, TIMING(gather), .initial = "1.5", WITHIN(0, MORPH_MAX_SECONDS),
     .help = "Seconds flying home"},
    {"fit", KEY_CHOICE, MORPH(fit), .initial = "contain", FITS,
     .help = "How a picture meets a frame of another shape"},
    {"scale", KEY_NUMBER, MORPH(scale), .initial = "1", WITHIN(0.001, 16),
     .help = "The share of the frame that pictures are fitted into"},
    {"grid", KEY_INTEGER, MORPH(grid), .initial = "output", WITHIN(1, SCENE_MAX_SIDE),
     CHOICES("output", "source"),
     .help = "A particle for each output pixel, for each source pixel, or in this many rows"},
    {"match", KEY_CHOICE, MORPH(match), .initial = "grid", CHOICES("grid", "transport"),
     .help =
         "`grid` pairs cells by their place; `transport` sends each to a near cell of like colour"},
    {"color_weight", KEY_NUMBER, MORPH(color_weight), .initial = "0.25", WITHIN(0, 1000),
     .needs = "match=transport",
     .help = "The cost of squared OKLab difference, beside that of squared distance"},
    {"crossfade", NUMBERS(TIMED), MORPH(crossfade), PRESENT(struct layer, morph.has_crossfade),
     .initial = "0", .absent = "follows the flight", ANY_SHARE,
     .help = "Sets the colour directly: 0 is the picture left and 1 the picture reached"},
    {"motion", KEY_CHOICE, MORPH(motion), .initial = "smooth", CHOICES("smooth", "classic"),
     .help = "`smooth` is staggered and eased; `classic` flows at full speed, then is pulled home"},
    {"pull", KEY_NUMBER, MORPH(pull), .initial = "0.1", ANY_SHARE, .needs = "motion=classic",
     .help = "The share of the way home that is covered every 60th of a second"},
    {"curl", GROUP(curl), SMOOTH(curl),
     .initial =
         "{strength: 0.35, size: 0.32, octaves: 4, roughness: 0.55, depth: 0.7, evolve: 0.1}",
     .help = "The flow that carries particles"},
    {"curl", GROUP(curl), MORPH(curl), .needs = "motion=classic",
     .initial = "{strength: 3, size: 0.5, octaves: 1, roughness: 0.6, evolve: 0}",
     .help = "The flow that scatters particles"},
    {"leave", GROUP(order), SMOOTH(leave), .absent = "noise", .help = "The order of leaving"},
    {"land", GROUP(order), SMOOTH(land), .absent = "noise", .help = "The order of landing"},
    {"wind", KEY_POINT, SMOOTH(wind), .initial = "[0, 0, 0]", ANY_FORCE,
     .help = "Units a second, for particles in flight"},
    {"burst", KEY_NUMBER, SMOOTH(burst), .initial = "0", ANY_FORCE,
     .help = "Units a second away from the centre"},
    {"vortex", KEY_NUMBER, SMOOTH(vortex), .initial = "0", ANY_FORCE,
     .help = "Degrees a second about the centre"},
    {"center", KEY_POINT, MORPH(center), .initial = "[0, 0]", ANY_LENGTH, .needs = "burst|vortex",
     .help = "The centre of the burst and of the vortex"},
    {"diffusion", KEY_NUMBER, SMOOTH(diffusion), .initial = "0", WITHIN(0, 1e4),
     .help = "Units a second, in a direction of each particle's own; it turns the sheet to dust"},
    {"flight_size", KEY_NUMBER, SMOOTH(flight_size), .initial = "1", WITHIN(0, 100),
     .help = "Multiplies the size of a particle that is far from both its homes"},
    {"flight_opacity", KEY_NUMBER, SMOOTH(flight_opacity), .initial = "1", ANY_SHARE,
     .help = "Multiplies its opacity likewise"},
    {0},
};
const struct section morph_section = {
    "Morph",
    "a morph",
    "A layer in which pictures break into particles that build the next one.",
    {&look_section, &placement_section},
    .keys = morph_keys,
    .defaults = "{blend: mix, shape: square}"};
