// Says where a formula is wrong, and what was probably meant.
#include "cli/preset/formula/parser.h"
#include "cli/preset/load.h"

#include <string.h>

enum { SHOWN_BEFORE = 60, SHOWN_AFTER = 30 }; // characters of a long formula

// What other languages spell differently.
static const char *const habits[][2] = {
    {"**", "a power is written ^"},
    {"&", "write \"and\""},
    {"|", "write \"or\", or abs(x)"},
    {"!", "write \"not\""},
    {"?", "a choice is written if(condition, a, b)"},
    {"=", "equality is written =="},
    {"[", "a vector is written vec(x, y), and its parts .x and .y"},
    {"..", "a random range is written mix(a, b, random(1))"},
    {",", "write a point for a decimal comma, or vec(x, y) for a vector"},
    {")", "no bracket is open"},
    {";", "a formula is one expression; name its parts with \"let\""},
    {"$", "a variable is written ${name}"},
    {"\u2212", "write a plain hyphen"},
    {"\u2013", "write a plain hyphen"},
    {"\u00d7", "write *"},
    {"\u03c0", "write pi"},
    {"\u00a0", "that is a no-break space"},
};

// The text, and under it a caret. Only a formula on one line can be followed into the file.
static struct place show_spot(struct reader *reader, const struct passage *passage, const char *at)
{
    g_autofree char *before = g_utf8_make_valid(passage->text, at - passage->text);
    g_autofree char *after = g_utf8_make_valid(at, -1);
    long column = g_utf8_strlen(before, -1), skipped = MAX(column - SHOWN_BEFORE, 0);
    long rest = g_utf8_strlen(after, -1);
    *g_utf8_offset_to_pointer(after, MIN(rest, SHOWN_AFTER)) = 0;
    g_autofree char *line =
        g_strconcat(skipped ? "..." : "", g_utf8_offset_to_pointer(before, skipped), after,
                    rest > SHOWN_AFTER ? "..." : "", NULL);
    for (char *letter = line; *letter; letter++)
        *letter = g_ascii_iscntrl(*letter) ? ' ' : *letter;
    int indent = (int)(column - skipped) + (skipped ? 3 : 0);
    g_snprintf(reader->excerpt, TRIAL_EXCERPT, "\n    %s\n    %*s^", g_strchomp(line), indent, "");

    struct place place = passage->node->place;
    if (passage->node->text_column)
        place.column = passage->node->text_column + (int)column;
    return place;
}

bool parser_blame(struct parser *parser, const char *at)
{
    const struct passage *passage = parser->passage;
    for (; !passage->node; passage = passage->outer)
        at = passage->call->at;
    struct reader *reader = parser->reader;
    error_prefix(reader->error, "%s: ", reader->key);
    return place_blame(show_spot(reader, passage, at), reader->error);
}

bool parser_fail(struct parser *parser, const char *at, const char *format, ...)
{
    struct error *error = parser->reader->error;
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->status = STATUS_BAD_INPUT;
    return parser_blame(parser, at);
}

bool parser_fail_unexpected(struct parser *parser, const char *expected)
{
    const char *at = parser->passage->at, *advice = NULL;
    bool wants_value = strcmp(expected, "a value") == 0;
    if (!*at)
        return parser_fail(parser, at,
                           "the formula ends where a value should be; if a # colour follows, put "
                           "the formula in quotes");
    for (size_t i = 0; i < G_N_ELEMENTS(habits) && !advice; i++) {
        if (g_str_has_prefix(at, habits[i][0]) && !(wants_value && strchr(",)", *at)))
            advice = habits[i][1];
    }
    if (!advice && !wants_value && (g_ascii_isalnum(*at) || *at == '('))
        advice = "to multiply, write *";
    return parser_fail(parser, at, "expected %s here%s%s", expected, advice ? "; " : "",
                       advice ? advice : "");
}

bool parser_check_cost(struct parser *parser, const char *at)
{
    return parser->builder.cost <= FORMULA_MAX_TERMS ||
           parser_fail(parser, at,
                       "a formula may have %d operations, counted for each component, with its "
                       "lets written out and noise as %d",
                       FORMULA_MAX_TERMS, NOISE_COST);
}
