// Reads the keys whose values neither vary nor hold other keys.
#include "cli/base/parse.h"
#include "cli/base/suggest.h"
#include "cli/preset/bounds.h"
#include "cli/preset/formula/formulas.h"

#include <math.h>
#include <string.h>

static int choice_index(const struct key *key, const char *text)
{
    for (int i = 0; key->choices && key->choices[i]; i++) {
        if (strcmp(key->choices[i], text) == 0)
            return i;
    }
    return -1;
}

static bool parse_choice(const struct key *key, const char *text, int *choice, struct error *error)
{
    *choice = choice_index(key, text);
    if (*choice >= 0)
        return true;
    error_set(error, STATUS_BAD_INPUT, "unknown value \"%.80s\"", text);
    // Two words may be the wrong way round, as in "left-bottom".
    g_auto(GStrv) words = g_strsplit_set(text, "-_ ", 2);
    g_autofree char *swapped =
        words[0] && words[1] ? g_strjoin("-", words[1], words[0], NULL) : NULL;
    bool is_swapped = swapped && choice_index(key, swapped) >= 0;
    return suggest_in_error(error, is_swapped ? swapped : text, key->choices);
}

static bool parse_whole(const struct key *key, const char *text, void *field, struct error *error)
{
    int word = choice_index(key, text);
    int64_t whole = -word;
    if (word < 0 && key->choices && g_ascii_isalpha(*text)) {
        error_set(error, STATUS_BAD_INPUT, "\"%.80s\" is neither a number nor a known word", text);
        return suggest_in_error(error, text, key->choices);
    }
    if (word < 0 && !parse_integer(text, (int64_t)key->least, (int64_t)key->most, &whole, error))
        return false;
    if (key->size == sizeof(uint64_t))
        *(uint64_t *)field = (uint64_t)whole;
    else
        *(uint32_t *)field = (uint32_t)whole;
    return true;
}

static bool parse_rate(const char *text, struct rational *rate, struct error *error)
{
    static const int64_t ntsc[] = {24, 30, 48, 60, 120, 240};
    if (!parse_rational(text, rate, error))
        return false;
    double fps = (double)rate->numerator / (double)rate->denominator;
    for (size_t i = 0; i < G_N_ELEMENTS(ntsc) && !strchr(text, '/'); i++) {
        if (fabs(fps - (double)ntsc[i] / 1.001) < 0.005)
            *rate = (struct rational){ntsc[i] * 1000, 1001};
    }
    if (fps < 0.001 || fps > PRESET_MAX_FPS)
        return error_set(error, STATUS_BAD_INPUT,
                         "%.80s is out of range; it must be from 0.001 to %d", text,
                         PRESET_MAX_FPS);
    if (MAX(rate->numerator, rate->denominator) > PRESET_MAX_FPS_TERM)
        return error_set(error, STATUS_BAD_INPUT,
                         "%.80s has too many digits; write a fraction of numbers up to %d, such as "
                         "100/3",
                         text, PRESET_MAX_FPS_TERM);
    return true;
}

static bool parse_text(const char *text, const char **field, struct error *error)
{
    *field = text;
    if (strlen(text) > TEXT_MAX_BYTES)
        return error_set(error, STATUS_BAD_INPUT, "the text is over %d bytes long", TEXT_MAX_BYTES);
    return g_utf8_validate(text, -1, NULL) ||
           error_set(error, STATUS_BAD_INPUT, "the text is not UTF-8");
}

static const char *describe_word(const struct key *key)
{
    switch (key->type) {
    case KEY_FLAG:
        return "true or false";
    case KEY_INTEGER:
        return "a whole number";
    case KEY_CHOICE:
        return "a word";
    case KEY_RESOLUTION:
        return "a size such as 1920x1080";
    case KEY_RATE:
        return "a rate such as 30";
    default:
        return "some text";
    }
}

static bool parse_word(const struct key *key, const char *text, void *field, struct error *error)
{
    switch (key->type) {
    case KEY_FLAG:
        return parse_flag(text, field) ||
               error_set(error, STATUS_BAD_INPUT, "expected true or false, not \"%.80s\"", text);
    case KEY_INTEGER:
        return parse_whole(key, text, field, error);
    case KEY_CHOICE:
        return parse_choice(key, text, field, error);
    case KEY_RESOLUTION:
        return parse_resolution(text, field, (int *)field + 1, error);
    case KEY_RATE:
        return parse_rate(text, field, error);
    default:
        return parse_text(text, field, error);
    }
}

static bool read_constant(struct reader *reader, const struct key *key, const struct node *node,
                          double *field)
{
    enum form form = key->type == KEY_POINT   ? FORM_VECTOR
                     : key->type == KEY_COLOR ? FORM_COLOR
                                              : FORM_NUMBER;
    bool span = key->type == KEY_SPAN || key->type == KEY_START;
    struct value_entry entry = {0};
    if (!entry_read(reader, key, form, span, node, &entry))
        return false;
    if (key->type == KEY_POINT && key->size == sizeof(double[2]) && entry.low[2] != 0)
        return reader_fail(reader, node, "this point lies in the picture, so write [x, y]");
    if (span)
        entry.low[1] = entry.high[0];
    memcpy(field, entry.low, key->size);
    return true;
}

static bool read_pair(struct reader *reader, const struct key *key, const struct node *node,
                      double pair[2])
{
    bool is_list = node->kind == NODE_LIST;
    if (is_list && node->count != 2)
        return reader_fail(reader, node, "expected a number or two, not a list of %d", node->count);
    for (int i = 0; i < 2; i++) {
        struct value_entry entry = {0};
        if (!entry_read(reader, key, FORM_NUMBER, false, is_list ? node_item(node, i) : node,
                        &entry))
            return false;
        pair[i] = entry.low[0];
    }
    return true;
}

static bool read_paint(struct reader *reader, const struct key *key, const struct node *node,
                       struct paint *paint)
{
    int word = node->kind != NODE_TEXT ? -1
               : *node->text           ? choice_index(key, node->text)
                                       : PAINT_NONE;
    struct value_entry entry = {0};
    if (word < 0 && !entry_read(reader, key, FORM_COLOR, false, node, &entry)) {
        g_autofree char *words =
            g_strdup_printf("; it may also be %s", key->choices[PAINT_DERIVED]);
        g_strlcat(reader->error->message, words, sizeof reader->error->message);
        return false;
    }
    paint->kind = word < 0 ? PAINT_COLOR : (enum paint_kind)word;
    memcpy(paint->color, entry.low, sizeof paint->color);
    return true;
}

bool field_read(struct reader *reader, const struct key *key, const struct node *node, void *field)
{
    if (key->type == KEY_INTEGER && !(node = formula_spell_out(reader, key, node, 0)))
        return false;
    switch (key->type) {
    case KEY_NUMBER:
    case KEY_SPAN:
    case KEY_POINT:
    case KEY_COLOR:
        return read_constant(reader, key, node, field);
    case KEY_PAIR:
        return read_pair(reader, key, node, field);
    case KEY_PAINT:
        return read_paint(reader, key, node, field);
    case KEY_START:
        return start_is_bursts(node) || read_constant(reader, key, node, field);
    case KEY_VALUE:
        return value_read(reader, key, node, field);
    case KEY_PICTURE:
        return picture_read(reader, node, field);
    case KEY_PATH:
        *(const char **)field = path_read(reader, node);
        return *(const char **)field;
    default:
        return reader_expect_text(reader, node, describe_word(key)) &&
               (parse_word(key, node->text, field, reader->error) || reader_blame(reader, node));
    }
}
