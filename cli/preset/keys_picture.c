// The keys of pictures and of slides.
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
