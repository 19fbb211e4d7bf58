// Text is laid out once, at one size, and its outlines are scaled, so that every resolution has
// the same line lengths and spacing.
#include "cli/media/drawing.h"

#include <math.h>
#include <pango/pangocairo.h>
#include <pango/pangofc-font.h>

// Pango counts in 1/1024 of a unit in 32 bits, which the longest text fits at this size.
enum { EM = 32 };

struct lettering {
    struct drawing drawing;
    struct fonts *fonts;
    PangoLayout *layout;
    double left, top;
    uint8_t color[4];
};

static bool is_colored(PangoFont *font)
{
    FcBool colored = FcFalse;
    FcPatternGetBool(pango_fc_font_get_pattern(PANGO_FC_FONT(font)), FC_COLOR, 0, &colored);
    return colored;
}

// Cairo would put glyphs on whole pixels, so all but colour emoji are filled as paths.
static void paint_run(PangoLayoutIter *place, PangoLayoutRun *run, cairo_t *cairo)
{
    PangoRectangle extents;
    pango_layout_iter_get_run_extents(place, NULL, &extents);
    cairo_move_to(cairo, pango_units_to_double(extents.x),
                  pango_units_to_double(pango_layout_iter_get_baseline(place)));
    PangoFont *font = run->item->analysis.font;
    if (font && is_colored(font))
        pango_cairo_show_glyph_string(cairo, font, run->glyphs);
    else if (font)
        pango_cairo_glyph_string_path(cairo, font, run->glyphs);
}

static bool paint(struct drawing *drawing, cairo_t *cairo, struct error *error)
{
    (void)error;
    const struct lettering *lettering = (struct lettering *)drawing;
    const uint8_t *color = lettering->color;
    cairo_set_source_rgb(cairo, color[0] / 255.0, color[1] / 255.0, color[2] / 255.0);
    cairo_translate(cairo, -lettering->left, -lettering->top);
    fonts_lock(lettering->fonts);
    PangoLayoutIter *place = pango_layout_get_iter(lettering->layout);
    do {
        PangoLayoutRun *run = pango_layout_iter_get_run_readonly(place);
        if (run)
            paint_run(place, run, cairo);
    } while (pango_layout_iter_next_run(place));
    pango_layout_iter_free(place);
    fonts_unlock(lettering->fonts);
    cairo_fill(cairo);
    return true;
}

// Gives faint edges back the colour that premultiplying rounded away, and applies its alpha.
static void finish(const struct drawing *drawing, struct image *image)
{
    const uint8_t *color = ((const struct lettering *)drawing)->color;
    uint8_t *end = image->pixels + (size_t)image->width * image->height * 4;
    for (uint8_t *pixel = image->pixels; pixel < end; pixel += 4) {
        bool is_plain = pixel[3] > 0;
        for (int c = 0; is_plain && c < 3; c++)
            is_plain = abs(pixel[c] - color[c]) * pixel[3] <= 2 * 255;
        if (is_plain)
            memcpy(pixel, color, 3);
        pixel[3] = (uint8_t)((pixel[3] * color[3] + 127) / 255);
    }
}

static void destroy(struct drawing *drawing)
{
    struct lettering *lettering = (struct lettering *)drawing;
    fonts_lock(lettering->fonts);
    g_clear_object(&lettering->layout);
    fonts_unlock(lettering->fonts);
    g_free(lettering);
}

// Letters that are tied to their neighbours, or that hang from one line.
static bool is_joined(gunichar letter)
{
    static const char scripts[] = "Adlm Arab Beng Chrs Deva Dogr Guru Mand Mani Modi Mong Nkoo "
                                  "Ogam Ougr Phag Phlp Rohg Shrd Sogd Sylo Syrc Tirh";
    enum { TATWEEL = 0x640 };
    guint32 code = GUINT32_TO_BE(g_unicode_script_to_iso15924(g_unichar_get_script(letter)));
    return letter == TATWEEL || memmem(scripts, sizeof scripts, &code, sizeof code);
}

static void space_letters(PangoAttrList *attributes, const char *string, double ems)
{
    bool joined = false;
    for (const char *at = string; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (g_unichar_get_script(letter) != G_UNICODE_SCRIPT_INHERITED)
            joined = is_joined(letter);
        if (joined)
            continue;
        PangoAttribute *spacing = pango_attr_letter_spacing_new(pango_units_from_double(ems * EM));
        spacing->start_index = (guint)(at - string);
        spacing->end_index = (guint)(g_utf8_next_char(at) - string);
        pango_attr_list_change(attributes, spacing);
    }
}

// Spaces at a line's end would push it off centre, as would the break that ends a YAML block.
static char *trim_lines(const char *string)
{
    g_autoptr(GRegex) ends = g_regex_new(
        "[\\t \\x{2000}-\\x{200a}\\x{3000}]++(?=[\\r\\n\\x{2028}\\x{2029}]|\\z)", 0, 0, NULL);
    return g_strchomp(g_regex_replace_literal(ends, string, -1, 0, "", 0, NULL));
}

static void set_text(PangoLayout *layout, const struct text *text)
{
    g_autofree char *string = trim_lines(text->string);
    pango_layout_set_text(layout, string, -1);
    pango_layout_set_line_spacing(layout, (float)(text->line_height == 1 ? 0 : text->line_height));
    // Pango swaps left and right for a line that runs from the right. Taking the direction from
    // the first letter of all keeps them as the preset says.
    pango_layout_set_auto_dir(layout, FALSE);
    G_GNUC_BEGIN_IGNORE_DEPRECATIONS
    PangoDirection direction = pango_find_base_dir(string, -1);
    G_GNUC_END_IGNORE_DEPRECATIONS
    if (direction == PANGO_DIRECTION_RTL)
        pango_context_set_base_dir(pango_layout_get_context(layout), direction);
    static const PangoAlignment alignments[] = {[TEXT_CENTER] = PANGO_ALIGN_CENTER,
                                                [TEXT_LEFT] = PANGO_ALIGN_LEFT,
                                                [TEXT_RIGHT] = PANGO_ALIGN_RIGHT};
    pango_layout_set_alignment(layout, alignments[text->align]);
    if (text->letter_spacing != 0) {
        g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
        space_letters(attributes, string, text->letter_spacing);
        pango_layout_set_attributes(layout, attributes);
    }
}

static gunichar find_missing_glyph(PangoLayout *layout)
{
    for (GSList *line = pango_layout_get_lines_readonly(layout); line; line = line->next)
        for (GSList *run = ((PangoLayoutLine *)line->data)->runs; run; run = run->next) {
            const PangoGlyphString *glyphs = ((PangoLayoutRun *)run->data)->glyphs;
            for (int i = 0; i < glyphs->num_glyphs; i++)
                if (glyphs->glyphs[i].glyph & PANGO_GLYPH_UNKNOWN_FLAG)
                    return glyphs->glyphs[i].glyph & ~PANGO_GLYPH_UNKNOWN_FLAG;
        }
    return 0;
}

static bool check_glyphs(PangoLayout *layout, const struct text *text, struct error *error)
{
    gunichar missing = find_missing_glyph(layout);
    if (!missing)
        return true;
    char bytes[8] = "";
    g_unichar_to_utf8(missing, bytes);
    g_autofree char *letter =
        g_unichar_isgraph(missing) ? g_strdup_printf(" (%s)", bytes) : g_strdup("");
    if (text->font_file)
        return error_set(error, STATUS_BAD_INPUT, "the font %s has no glyph for U+%04X%s",
                         text->font_file, missing, letter);
    return error_set(error, STATUS_BAD_INPUT,
                     "no installed font has a glyph for U+%04X%s; install one that does, such as "
                     "a Noto font, or give a font file",
                     missing, letter);
}

// As wide as the ink, and as high as the lines, so that "ace" is set at the size of "Agy".
static bool measure(struct lettering *lettering, struct error *error)
{
    PangoRectangle ink, lines;
    pango_layout_get_extents(lettering->layout, &ink, &lines);
    if (ink.width <= 0 || ink.height <= 0)
        return error_set(error, STATUS_BAD_INPUT, "the text has nothing visible in it");
    // Pango's bounds are a little tight for unhinted outlines.
    const double margin = EM / 64.0;
    double bottom = fmax(pango_units_to_double(ink.y + ink.height) + margin,
                         pango_units_to_double(lines.y + lines.height));
    lettering->left = pango_units_to_double(ink.x) - margin;
    lettering->top = fmin(pango_units_to_double(ink.y) - margin, pango_units_to_double(lines.y));
    lettering->drawing.width = pango_units_to_double(ink.width) + 2 * margin;
    lettering->drawing.height = bottom - lettering->top;
    return true;
}

static bool lay_out(struct lettering *lettering, const struct text *text, struct error *error)
{
    if (strlen(text->string) > TEXT_MAX_BYTES)
        return error_set(error, STATUS_BAD_INPUT, "the text is longer than the limit of %d bytes",
                         TEXT_MAX_BYTES);
    if (!g_utf8_validate(text->string, -1, NULL))
        return error_set(error, STATUS_BAD_INPUT, "the text is not valid UTF-8");
    lettering->layout = fonts_create_layout(lettering->fonts, text, EM, error);
    if (!lettering->layout)
        return false;
    set_text(lettering->layout, text);
    return check_glyphs(lettering->layout, text, error) && measure(lettering, error);
}

struct drawing *text_create(struct fonts *fonts, const struct text *text, struct error *error)
{
    struct lettering *lettering = g_new(struct lettering, 1);
    *lettering = (struct lettering){
        .drawing = {.paint = paint, .finish = finish, .destroy = destroy},
        .fonts = fonts,
    };
    for (int c = 0; c < 4; c++)
        lettering->color[c] = (uint8_t)lround(text->color[c] * 255);
    fonts_lock(fonts);
    bool done = lay_out(lettering, text, error);
    fonts_unlock(fonts);
    if (done)
        return &lettering->drawing;
    destroy(&lettering->drawing);
    return NULL;
}
