// The keys of pictures, of slides and of picture layers.
#include "cli/preset/models.h"
#include "cli/preset/picture_keys.h"
#include "cli/preset/videos.h"

#define PLATE(field) FIELD(struct plate, field)
static const struct key plate_keys[] = {
    {"color", KEY_COLOR, PLATE(color), .initial = "#000a", .help = "Its colour"},
    {"padding", KEY_PAIR, PLATE(padding), .initial = "[0.024, 0.014]", WITHIN(0, 0.5),
     .help = "How far it reaches past the picture: at the sides, and above and below"},
    {"radius", KEY_NUMBER, PLATE(radius), .initial = "0.008", ANY_SHARE, .help = "Of its corners"},
    {0},
};
static const struct section plate_section = {"Plate", "a plate", "A panel behind a picture.",
                                             .keys = plate_keys, .shorthand = "color"};

static const struct key outline_keys[] = {
    {"color", KEY_COLOR, FIELD(struct outline, color), .initial = "black", .help = "Its colour"},
    {"width", KEY_NUMBER, FIELD(struct outline, width), .initial = "0.003", WITHIN(0, 0.05),
     .help = "How far it reaches outside the edge"},
    {0},
};
static const struct section outline_section = {"Outline", "an outline",
                                               "A line around all that a picture covers.",
                                               .keys = outline_keys, .shorthand = "color"};

#define SHADOW(field) FIELD(struct drop_shadow, field)
static const struct key shadow_keys[] = {
    {"color", KEY_COLOR, SHADOW(color), .initial = "#000b", .help = "Its colour"},
    {"blur", KEY_NUMBER, SHADOW(blur), .initial = "0.01", WITHIN(0, 0.25),
     .help = "How far its edge fades, to either side"},
    {"offset", KEY_POINT, SHADOW(offset), .initial = "[0, -0.003]", WITHIN(-0.25, 0.25),
     .help = "To the right, and up"},
    {0},
};
static const struct section shadow_section = {"Drop-shadow", "a drop shadow",
                                              "A picture's shadow, which stays outside its plate.",
                                              .keys = shadow_keys, .shorthand = "color"};

#define SPAN(field) FIELD(struct text, field), .absent = "the text's"
static const struct key span_keys[] = {
    {"text", KEY_TEXT, FIELD(struct text, string), .required = true,
     .help = "Its words, with any spaces that part it from its neighbours"},
    {"font", KEY_TEXT, SPAN(family), .initial = TEXT_DEFAULT_FAMILY, .help = "A family or a file"},
    {"weight", KEY_INTEGER, SPAN(weight), .initial = "700", WITHIN(100, 1000),
     .help = "400 is regular and 700 bold"},
    {"italic", KEY_FLAG, SPAN(italic), .initial = "false", .help = "Slants the letters"},
    {"color", KEY_COLOR, SPAN(color), .initial = "white", .help = "The letters' colour"},
    {"letter_spacing", KEY_NUMBER, SPAN(letter_spacing), .initial = "0", WITHIN(-0.5, 4),
     .help = "Added between letters, in ems"},
    {"font_size", KEY_NUMBER, SPAN(font_size), WITHIN(0.001, 4),
     .help = "The em. The text must have one too"},
    {0},
};
const struct section span_section = {"Span", "a span",
                                     "A stretch of a text, in a style of its own.",
                                     .keys = span_keys, .shorthand = "text"};

#define PICTURE(field) FIELD(struct picture, field)
#define TEXT(field) PICTURE(text.field), .needs = "text|spans|stack"
#define FROM_FILE(field) PICTURE(field), .needs = "!text !spans !stack"
#define DRESSING(field) PICTURE(dressing.field), PRESENT(struct picture, dressing.field.present)
static const struct key picture_keys[] = {
    {"image", KEY_PATH, .needs = "!text !spans !stack !video",
     .help =
         "A picture file, or `builtin:NAME` for artwork that comes with Motes. An MP4, MOV, MKV "
         "or WebM plays"},
    {"video", KEY_PATH, .needs = "!text !spans !stack",
     .help = "A video file, an animated GIF, WebP or PNG, or numbered stills such as `%04d.png`"},
    {"start", KEY_NUMBER, FROM_FILE(playback.start), .initial = "0", ANY_SPAN,
     .help = "How many seconds into the video it begins"},
    {"loop", KEY_FLAG, FROM_FILE(playback.loop), .initial = "false",
     .help = "Goes back to its `start` at its end; otherwise its last frame stays"},
    {"fps", KEY_RATE, PICTURE(playback.fps), .absent = "the scene's", .needs = "video",
     .help = "The rate of numbered stills"},
    {"key", GROUP(color_key), FROM_FILE(key), PRESENT(struct picture, key.present),
     .help = "Takes out a green screen, or one of another colour"},
    {"alpha_from", KEY_PICTURE, FROM_FILE(alpha_from),
     .help = "A picture or video, stretched over this one, whose brightness becomes its alpha"},
    {"trim", KEY_FLAG, PICTURE(trim), .initial = "false", .needs = "!text !spans !stack !video",
     .absent = "`false`; in a `path`, `true` unless that file's page is used elsewhere",
     .help = "An SVG is as large as its artwork, and not as its page"},
    {"text", KEY_TEXT, PICTURE(text.string), .needs = "!spans !stack",
     .help = "Words to draw, on one line or several. Never read as markup"},
    {"spans", KEY_SLIDES, .section = &span_section, .needs = "!stack",
     .help = "A text in several styles"},
    {"stack", KEY_SLIDES, .section = &picture_section,
     .help = "One picture made of several, top to bottom. They take its text keys and its `tint`"},
    {"gap", KEY_NUMBER, PICTURE(gap), .initial = "0.02", ANY_SHARE, .needs = "stack",
     .help = "Between the pictures of a stack"},
    {"unless", KEY_TEXT, .needs = "!spans !stack",
     .help = "A variable, such as `${logo}`. This picture is left out unless that is empty"},
    {"height", KEY_NUMBER, PICTURE(height), .absent = "all the room", WITHIN(0.001, 16),
     .needs = "!font_size !stack", .help = "How high it is, if there is room"},
    {"font", KEY_TEXT, TEXT(family), .initial = TEXT_DEFAULT_FAMILY,
     .help = "An installed family, or the path of a font file"},
    {"font_size", KEY_NUMBER, TEXT(font_size), .absent = "as large as fits", WITHIN(0.001, 4),
     .help = "The em. The text then wraps, and shrinks only if it still can't fit"},
    {"weight", KEY_INTEGER, TEXT(weight), .initial = "700", WITHIN(100, 1000),
     .help = "400 is regular and 700 bold"},
    {"italic", KEY_FLAG, TEXT(italic), .initial = "false", .help = "Slants the letters"},
    {"color", KEY_COLOR, TEXT(color), .initial = "white", .help = "The letters' colour"},
    {"align", KEY_CHOICE, TEXT(align), .initial = "center",
     CHOICES("center", "left", "right", "start", "end"), .absent = "as the `anchor`, or `center`",
     .help =
         "How lines, or a stack's pictures, line up. `start` is the side that a text is read from"},
    {"letter_spacing", KEY_NUMBER, TEXT(letter_spacing), .initial = "0", WITHIN(-0.5, 4),
     .help = "Added between letters, in ems"},
    {"line_height", KEY_NUMBER, TEXT(line_height), .initial = "1", WITHIN(0.25, 8),
     .help = "A multiple of the font's own"},
    {"tint", KEY_PAINT, PICTURE(dressing.tint), .initial = "none", CHOICES("none", "auto"),
     .help = "One colour through its alpha. `auto` reverses what would be lost on the background"},
    {"corner_radius", KEY_NUMBER, PICTURE(dressing.corner_radius), .initial = "0", WITHIN(0, 1),
     .help = "Rounds its corners. At half its side or more, a square becomes a disc"},
    {"outline", GROUP(outline), DRESSING(outline), .help = "A line around it"},
    {"plate", GROUP(plate), DRESSING(plate), .help = "A panel behind it"},
    {"drop_shadow", GROUP(shadow), DRESSING(shadow), .help = "A soft shadow behind it"},
    {0},
};
const struct section picture_section = {
    "Picture", "a picture",
    "An image, a video, a text or a stack. Its lengths are shares of the frame's shorter side.",
    .keys = picture_keys, .shorthand = "image"};

#define CAPTION(field) FIELD(struct caption_draft, field)
static const struct key caption_keys[] = {
    {"from", KEY_PATH, CHOICES("name"),
     .help = "Takes the text from the slide's file name, or from its row in a CSV file"},
    {"column", KEY_TEXT, CAPTION(column), .initial = "caption", .needs = "from",
     .help = "The CSV's column of captions. Any other may hold the files' names"},
    {"anchor", KEY_CHOICE, CAPTION(framing.anchor), .initial = "bottom", ANCHORS,
     .help = "The side or corner of the frame that it is set against"},
    {"margin", KEY_PAIR, CAPTION(framing.margin), .initial = "0.06", ANY_MARGIN,
     .help = "Kept clear on every side, or [x, y]"},
    {0},
};
const struct section caption_section = {"Caption",
                                        "a caption",
                                        "Words on a slide, which come and go with it.",
                                        {&picture_section},
                                        .keys = caption_keys,
                                        .shorthand = "text",
                                        .defaults = "{font_size: 0.042, weight: 500, plate: true}"};

bool key_is_picture_length(const struct key *key)
{
    static const char *const names[] = {"font_size", "height", "gap",    "padding", "radius",
                                        "width",     "blur",   "offset", NULL};
    const struct section *sections[] = {&picture_section, &span_section, &plate_section,
                                        &outline_section, &shadow_section};
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++) {
        if (section_find(sections[i], key->name) == key)
            return g_strv_contains(names, key->name);
    }
    return g_str_equal(key->name, "margin");
}

#define STAGING(field) FIELD(struct slide_draft, staging.field)
static const struct key staging_keys[] = {
    {"caption", KEY_SLIDE, .section = &caption_section, .help = "Words on the slide"},
    {"fill", KEY_PAINT, STAGING(fill), .initial = "none", CHOICES("none", "blur"),
     .help = "Lies behind a picture that leaves bars. `blur` is the picture itself, dimmed"},
    {"zoom", KEY_PAIR, STAGING(zoom), .initial = "1", WITHIN(0.5, 4),
     .help = "The picture's scale as its hold begins, and as it ends. One number stays still"},
    {0},
};
const struct section staging_section = {"Staging", "a slide",
                                        "Keys of a slide, or of a morph for all its slides.",
                                        .keys = staging_keys, .only_included = true};

#define SLIDE(field) FIELD(struct slide_draft, timing.field), .absent = "the morph's"
#define MODELLING(field) FIELD(struct picture, modelling.field), .needs = "model|glob"
static const struct key slide_keys[] = {
    {"glob", KEY_PATH, .needs = "!image !video !text !spans !stack",
     .help = "A slide for each file that matches `*`, `?`, `[a-z]` or `{jpg,png}` in either letter "
             "case, in natural order (2 before 10). A folder stands for the pictures in it"},
    {"model", KEY_PATH, .help = MODEL_HELP},
    UP_ROW(MODELLING(up)),
    {"points", KEY_INTEGER, MODELLING(points), .absent = "about one a pixel, or all of a cloud",
     WITHIN(1, MODEL_MAX_POINTS), .help = "How many particles the model has"},
    BOUNDS_ROW(MODELLING(bounds)),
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
                                      {&picture_section, &staging_section},
                                      .keys = slide_keys,
                                      .shorthand = "image"};

#define LAYER(field) FIELD(struct layer, field)
static const struct key overlay_keys[] = {
    {"type", KEY_CHOICE, .required = true, CHOICES(OVERLAY_WORD), .help = "The kind of layer"},
    {"name", KEY_TEXT, LAYER(name), .help = "For `--set`"},
    {"hidden", KEY_FLAG, LAYER(hidden), .initial = "false",
     .help = "Leaves the layer out of the picture"},
    FRAMING_ROWS(overlay.framing),
    {"blend", KEY_CHOICE, LAYER(blend), .initial = "mix", CHOICES("add", "mix"),
     .help = "`add` sums light, and `mix` covers like paint"},
    {LETS, .help = "Names for this layer's formulas"},
    {"color", COLORS(TIMED), LAYER(color), .initial = "white",
     .help = "Multiplies the whole picture, plate and all. `tint` colours only what is on it"},
    {"opacity", NUMBERS(TIMED), LAYER(opacity), .initial = "1", ANY_SHARE,
     .help = "Multiplies the colour's alpha"},
    {"intensity", NUMBERS(TIMED), LAYER(intensity), .initial = "1", WITHIN(0, 1e4),
     .help = "Multiplies the linear colour, so that it can be brighter than white"},
    {0},
};
const struct section overlay_section = {
    "Picture-layer",
    "a picture layer",
    "A picture drawn as it is, on the frame: the camera doesn't move it, and its `transform` works "
    "about its anchor.",
    {&placement_section},
    .keys = overlay_keys,
    .lent = &picture_section};
