#include "cli/media/text_spans.h"

int text_span_count(const struct text *text)
{
    return MAX(text->span_count, 1);
}

const struct text *text_span(const struct text *text, int index)
{
    return text->span_count ? &text->spans[index] : text;
}

double text_font_size(const struct text *text)
{
    double largest = 0;
    for (int i = 0; i < text_span_count(text); i++)
        largest = MAX(largest, text_span(text, i)->font_size);
    return largest;
}

// A no-break space is there on purpose.
static bool is_blank(gunichar letter)
{
    return letter == ' ' || letter == '\t' || letter == 0x3000 ||
           (letter >= 0x2000 && letter <= 0x200a);
}

static bool is_break(gunichar letter)
{
    return letter == '\n' || letter == '\r' || letter == 0x2028 || letter == 0x2029;
}

static void cut_to(GString *string, gsize length, guint *ends, int count)
{
    g_string_truncate(string, length);
    for (int i = 0; i < count; i++)
        ends[i] = MIN(ends[i], (guint)length);
}

// Spaces at a line's ends would push it off centre, as would the break that ends a YAML block.
char *text_join(const struct text *text, guint *ends)
{
    GString *string = g_string_new(NULL);
    gsize solid = 0; // the length without the latest spaces
    bool starts_line = true;
    for (int i = 0; i < text_span_count(text); i++) {
        for (const char *at = text_span(text, i)->string; *at; at = g_utf8_next_char(at)) {
            gunichar letter = g_utf8_get_char(at);
            if (starts_line && is_blank(letter) && !text->keeps_indents)
                continue;
            starts_line = is_break(letter);
            if (starts_line)
                cut_to(string, solid, ends, i);
            g_string_append_unichar(string, letter);
            solid = is_blank(letter) ? solid : string->len;
        }
        ends[i] = (guint)string->len;
    }
    while (solid > 0 && g_ascii_isspace(string->str[solid - 1]))
        solid--;
    cut_to(string, solid, ends, text_span_count(text));
    return g_string_free(string, false);
}

PangoDirection text_direction(const struct text *text)
{
    PangoDirection direction = PANGO_DIRECTION_NEUTRAL;
    G_GNUC_BEGIN_IGNORE_DEPRECATIONS
    for (int i = 0; direction == PANGO_DIRECTION_NEUTRAL && i < text_span_count(text); i++)
        direction = pango_find_base_dir(text_span(text, i)->string, -1);
    G_GNUC_END_IGNORE_DEPRECATIONS
    return direction;
}

enum text_align text_side(enum text_align align, PangoDirection direction)
{
    if (align != TEXT_START && align != TEXT_END)
        return align;
    return (align == TEXT_START) == (direction == PANGO_DIRECTION_RTL) ? TEXT_RIGHT : TEXT_LEFT;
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

void text_space_letters(PangoAttrList *attributes, const char *string, guint start, guint end,
                        double units)
{
    bool joined = false;
    for (const char *at = string + start; at < string + end; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (g_unichar_get_script(letter) != G_UNICODE_SCRIPT_INHERITED)
            joined = is_joined(letter);
        if (joined)
            continue;
        PangoAttribute *spacing = pango_attr_letter_spacing_new(pango_units_from_double(units));
        spacing->start_index = (guint)(at - string);
        spacing->end_index = (guint)(g_utf8_next_char(at) - string);
        pango_attr_list_change(attributes, spacing);
    }
}
