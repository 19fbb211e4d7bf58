// Text is laid out once, at one size, and its outlines are scaled, so that every resolution has
// the same line lengths and spacing.
#include "cli/media/drawing.h"

#include "cli/media/collage.h"

#include <math.h>
#include <pango/pangocairo.h>
#include <pango/pangofc-font.h>

struct lettering {
    struct drawing drawing;
    struct fonts *fonts;
    PangoLayout *layout;
    double left, top;
    int span_count;
    guint *ends;          // of each span, in the layout's bytes
    uint8_t (*colors)[4]; // of each span
};

static int span_at(const struct lettering *lettering, int offset)
{
    int span = 0;
    while (span + 1 < lettering->span_count && lettering->ends[span] <= (guint)offset)
        span++;
    return span;
}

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

// One colour's alpha is left to `finish`.
static void use_color(const struct drawing *drawing, const uint8_t *color, cairo_t *cairo)
{
    cairo_set_source_rgba(cairo, color[0] / 255.0, color[1] / 255.0, color[2] / 255.0,
                          drawing->finish ? 1 : color[3] / 255.0);
}

// Neighbouring runs of one colour are filled together, so that no seam shows where they touch.
static bool paint(struct drawing *drawing, cairo_t *cairo, struct error *error)
{
    (void)error;
    const struct lettering *lettering = (struct lettering *)drawing;
    const uint8_t *color = lettering->colors[0];
    use_color(drawing, color, cairo);
    cairo_translate(cairo, -lettering->left, -lettering->top);
    fonts_lock(lettering->fonts);
    PangoLayoutIter *place = pango_layout_get_iter(lettering->layout);
    do {
        PangoLayoutRun *run = pango_layout_iter_get_run_readonly(place);
        if (!run)
            continue;
        const uint8_t *own = lettering->colors[span_at(lettering, run->item->offset)];
        if (memcmp(own, color, 4) != 0) {
            cairo_fill(cairo);
            use_color(drawing, color = own, cairo);
        }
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
    const uint8_t *color = ((const struct lettering *)drawing)->colors[0];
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
    g_free(lettering->ends);
    g_free(lettering->colors);
    g_free(lettering);
}

static void add_over(PangoAttrList *attributes, PangoAttribute *attribute, guint start, guint end)
{
    attribute->start_index = start;
    attribute->end_index = end;
    pango_attr_list_change(attributes, attribute);
}

// Pango ends a run where the colour changes, once it has shaped the letters on both sides.
static bool style_spans(struct lettering *lettering, const struct text *text, struct error *error)
{
    PangoLayout *layout = lettering->layout;
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    for (int i = 0; i < lettering->span_count; i++) {
        const struct text *span = text_span(text, i);
        guint start = i ? lettering->ends[i - 1] : 0, end = lettering->ends[i];
        double em =
            span->font_size > 0 ? span->font_size / text_font_size(text) * TEXT_EM : TEXT_EM;
        g_autoptr(PangoFontDescription) font =
            fonts_describe(lettering->fonts, pango_layout_get_context(layout), span, em, error);
        if (!font)
            return false;
        if (i == 0)
            pango_layout_set_font_description(layout, font);
        if (span->letter_spacing != 0)
            text_space_letters(attributes, pango_layout_get_text(layout), start, end,
                               span->letter_spacing * em);
        if (lettering->span_count == 1)
            break;
        const uint8_t *color = lettering->colors[i];
        if (!pango_font_description_get_variations(font))
            pango_font_description_set_variations(font, "");
        add_over(attributes, pango_attr_font_desc_new(font), start, end);
        add_over(attributes, pango_attr_fallback_new(!span->font_file), start, end);
        add_over(attributes,
                 pango_attr_foreground_new((guint16)(color[0] << 8 | color[3]), color[1], color[2]),
                 start, end);
    }
    pango_layout_set_attributes(layout, attributes);
    return true;
}

static void set_text(PangoLayout *layout, const struct text *text, const char *string)
{
    pango_layout_set_text(layout, string, -1);
    pango_layout_set_line_spacing(layout, (float)(text->line_height == 1 ? 0 : text->line_height));
    // Pango swaps left and right for a line that runs from the right. Taking the direction from
    // the first letter of all keeps them as the preset says.
    pango_layout_set_auto_dir(layout, FALSE);
    PangoDirection direction = text_direction(text);
    if (direction == PANGO_DIRECTION_RTL)
        pango_context_set_base_dir(pango_layout_get_context(layout), direction);
    static const PangoAlignment alignments[] = {[TEXT_CENTER] = PANGO_ALIGN_CENTER,
                                                [TEXT_LEFT] = PANGO_ALIGN_LEFT,
                                                [TEXT_RIGHT] = PANGO_ALIGN_RIGHT};
    pango_layout_set_alignment(layout, alignments[text_side(text->align, direction)]);
}

static gunichar find_missing_glyph(PangoLayout *layout, int *offset)
{
    for (GSList *line = pango_layout_get_lines_readonly(layout); line; line = line->next)
        for (GSList *link = ((PangoLayoutLine *)line->data)->runs; link; link = link->next) {
            const PangoLayoutRun *run = link->data;
            *offset = run->item->offset;
            for (int i = 0; i < run->glyphs->num_glyphs; i++)
                if (run->glyphs->glyphs[i].glyph & PANGO_GLYPH_UNKNOWN_FLAG)
                    return run->glyphs->glyphs[i].glyph & ~PANGO_GLYPH_UNKNOWN_FLAG;
        }
    return 0;
}

static bool check_glyphs(const struct lettering *lettering, const struct text *whole,
                         struct error *error)
{
    int offset = 0;
    gunichar missing = find_missing_glyph(lettering->layout, &offset);
    if (!missing)
        return true;
    const struct text *text = text_span(whole, span_at(lettering, offset));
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
static bool measure(struct lettering *lettering)
{
    PangoRectangle ink, lines;
    pango_layout_get_extents(lettering->layout, &ink, &lines);
    if (ink.width <= 0 || ink.height <= 0)
        return false;
    // Pango's bounds are a little tight for unhinted outlines.
    const double margin = TEXT_EM / 64.0;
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
    size_t bytes = 0;
    for (int i = 0; i < lettering->span_count; i++) {
        bytes += strlen(text_span(text, i)->string);
        if (!g_utf8_validate(text_span(text, i)->string, -1, NULL))
            return error_set(error, STATUS_BAD_INPUT, "the text is not valid UTF-8");
    }
    if (bytes > TEXT_MAX_BYTES)
        return error_set(error, STATUS_BAD_INPUT, "the text is longer than the limit of %d bytes",
                         TEXT_MAX_BYTES);
    lettering->layout = fonts_create_layout(lettering->fonts, text, error);
    if (!lettering->layout)
        return false;
    g_autofree char *string = text_join(text, lettering->ends);
    set_text(lettering->layout, text, string);
    return style_spans(lettering, text, error) && check_glyphs(lettering, text, error) &&
           (measure(lettering) ||
            error_set(error, STATUS_BAD_INPUT, "the text has nothing visible in it"));
}

struct drawing *text_create(struct fonts *fonts, const struct text *text, struct error *error)
{
    struct lettering *lettering = g_new(struct lettering, 1);
    *lettering = (struct lettering){
        .drawing = {.paint = paint, .finish = finish, .destroy = destroy},
        .fonts = fonts,
        .span_count = text_span_count(text),
        .ends = g_new0(guint, text_span_count(text)),
        .colors = g_malloc0_n(text_span_count(text), 4),
    };
    for (int i = 0; i < lettering->span_count; i++) {
        color_to_bytes(text_span(text, i)->color, lettering->colors[i]);
        if (memcmp(lettering->colors[i], lettering->colors[0], 4) != 0)
            lettering->drawing.finish = NULL;
    }
    fonts_lock(fonts);
    bool done = lay_out(lettering, text, error);
    fonts_unlock(fonts);
    if (done)
        return &lettering->drawing;
    destroy(&lettering->drawing);
    return NULL;
}

static int count_lines(PangoLayout *layout, int width)
{
    pango_layout_set_width(layout, width);
    return pango_layout_get_line_count(layout);
}

// The narrowest width that needs no more lines makes them even, and leaves no word alone.
static void break_evenly(PangoLayout *layout, double width)
{
    int low = 1, high = pango_units_from_double(CLAMP(width, 1, INT_MAX / 2 / PANGO_SCALE));
    int lines = count_lines(layout, high);
    if (lines == count_lines(layout, -1))
        return;
    while (high - low > PANGO_SCALE) {
        int middle = (low + high) / 2;
        *(count_lines(layout, middle) <= lines ? &high : &low) = middle;
    }
    pango_layout_set_width(layout, high);
}

void text_wrap(struct drawing *drawing, double width)
{
    struct lettering *lettering = (struct lettering *)drawing;
    const double overhang = TEXT_EM / 4.0; // of ink, beyond the widths that lines are broken by
    fonts_lock(lettering->fonts);
    break_evenly(lettering->layout, width - overhang);
    measure(lettering);
    if (drawing->width > width) {
        break_evenly(lettering->layout, drawing->width);
        measure(lettering);
    }
    fonts_unlock(lettering->fonts);
}
