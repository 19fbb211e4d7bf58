// The grammar, by recursive descent, from the loosest operators to the tightest.
#include "cli/base/parse.h"
#include "cli/preset/bounds.h"
#include "cli/preset/formula/parser.h"

#include <math.h>
#include <string.h>

enum level { LEVEL_OR, LEVEL_AND, LEVEL_NOT, LEVEL_COMPARE, LEVEL_SUM, LEVEL_PRODUCT, LEVEL_SIGN };

// A longer symbol comes before one that starts it.
static const struct infix {
    const char *symbol;
    enum level level;
    enum operation operation;
    bool swapped, negated;
} infixes[] = {
    {"or", LEVEL_OR, .operation = OP_MAX},
    {"and", LEVEL_AND, .operation = OP_MIN},
    {"<=", LEVEL_COMPARE, OP_LESS, .swapped = true, .negated = true},
    {">=", LEVEL_COMPARE, OP_LESS, .negated = true},
    {"==", LEVEL_COMPARE, .operation = OP_EQUAL},
    {"!=", LEVEL_COMPARE, OP_EQUAL, .negated = true},
    {"<", LEVEL_COMPARE, .operation = OP_LESS},
    {">", LEVEL_COMPARE, OP_LESS, .swapped = true},
    {"+", LEVEL_SUM, .operation = OP_ADD},
    {"-", LEVEL_SUM, .operation = OP_SUBTRACT},
    {"*", LEVEL_PRODUCT, .operation = OP_MULTIPLY},
    {"/", LEVEL_PRODUCT, .operation = OP_DIVIDE},
    {"%", LEVEL_PRODUCT, .operation = OP_REMAINDER},
};

static bool read_level(struct parser *parser, enum level level, struct operand *result);

static const char *skip_space(struct parser *parser)
{
    const char **at = &parser->passage->at;
    *at += strspn(*at, " \t\r\n");
    return *at;
}

static size_t name_length(const char *text)
{
    size_t length = 0;
    while (g_ascii_isalnum(text[length]) || text[length] == '_')
        length++;
    return length;
}

static bool accept(struct parser *parser, const char *symbol)
{
    const char *at = skip_space(parser);
    size_t length = strlen(symbol);
    if (strncmp(at, symbol, length) != 0 || (name_length(symbol) && name_length(at) != length))
        return false;
    parser->passage->at += length;
    return true;
}

static struct operand binary(struct parser *parser, enum operation operation, struct operand a,
                             struct operand b)
{
    return builder_apply(&parser->builder, operation, (struct operand[]){a, b});
}

static struct operand negation(struct parser *parser, struct operand a)
{
    return binary(parser, OP_EQUAL, a, builder_constant(&parser->builder, 0, true));
}

// Digits, with a fraction and an exponent if there are any.
static bool read_number(struct parser *parser, struct operand *result)
{
    const char *start = parser->passage->at, *at = start + strspn(start, "0123456789");
    if (at[0] == '.' && at[1] != '.')
        at += 1 + strspn(at + 1, "0123456789");
    if (g_ascii_tolower(*at) == 'e' && g_ascii_isdigit(at[1 + (at[1] == '-' || at[1] == '+')]))
        at += 2 + strspn(at + 2, "0123456789");
    g_autofree char *digits = g_strndup(start, at - start);
    double number = 0;
    if (!parse_number(digits, &number, parser->reader->error))
        return parser_blame(parser, start);
    if (number > FORMULA_HUGE)
        return parser_fail(parser, start, "a formula's numbers go up to %g", FORMULA_HUGE);
    parser->passage->at = at;
    *result = builder_constant(&parser->builder, number, !parser->passage->node);
    return true;
}

static bool read_color(struct parser *parser, struct operand *result)
{
    const char *start = parser->passage->at;
    g_autofree char *text = g_strndup(start, 1 + name_length(start + 1));
    if (!parser_color(parser, text, result))
        return parser_blame(parser, start);
    parser->passage->at += strlen(text);
    return true;
}

// Its value is read as one number, and never as a part of the formula's text.
static bool read_variable(struct parser *parser, struct operand *result)
{
    const char *start = parser->passage->at;
    g_autofree char *name = g_strndup(start + 2, strcspn(start + 2, "}"));
    const char *value = node_variable(parser->passage->node, name);
    double number = 0;
    if (!value)
        return parser_fail_unexpected(parser, "a value");
    g_autofree char *bare = g_strstrip(g_strdup(value));
    if (!parse_number(bare, &number, parser->reader->error) || fabs(number) > FORMULA_HUGE)
        return parser_fail(parser, start,
                           "${%.80s} is \"%.80s\", but in a formula a variable must be a number, "
                           "of at most %g",
                           name, value, FORMULA_HUGE);
    parser->passage->at += strlen(name) + 3;
    *result = builder_constant(&parser->builder, number, false);
    return true;
}

static bool close_bracket(struct parser *parser, const char *opening, const char *expected)
{
    if (accept(parser, ")"))
        return true;
    if (*parser->passage->at)
        return parser_fail_unexpected(parser, expected);
    bool cut = parser->passage->node && !parser->passage->node->key;
    return parser_fail(parser, opening, "this bracket is never closed%s",
                       cut ? "; in a list, a formula with commas needs quotes" : "");
}

static bool read_word(struct parser *parser, struct operand *result)
{
    struct call call = {.at = parser->passage->at};
    g_autofree char *name = g_strndup(call.at, name_length(call.at));
    parser->passage->at += strlen(name);
    const char *opening = skip_space(parser);
    bool is_function = accept(parser, "(");
    if (is_function && !accept(parser, ")")) {
        do {
            if (call.count == WORD_MAX_ARGUMENTS)
                return parser_fail(parser, skip_space(parser),
                                   "no function takes more than %d arguments", WORD_MAX_ARGUMENTS);
            call.places[call.count] = skip_space(parser);
            if (!read_level(parser, LEVEL_OR, &call.arguments[call.count++]))
                return false;
        } while (accept(parser, ","));
        if (!close_bracket(parser, opening, "an operator, a comma or \")\""))
            return false;
    }
    return parser_check_cost(parser, call.at) &&
           parser_call(parser, name, &call, is_function, result);
}

static bool read_atom(struct parser *parser, struct operand *result)
{
    const char *at = skip_space(parser);
    if (g_ascii_isdigit(at[0]) || (at[0] == '.' && g_ascii_isdigit(at[1])))
        return read_number(parser, result);
    if (name_length(at))
        return read_word(parser, result);
    if (at[0] == '#')
        return read_color(parser, result);
    if (at[0] == '$' && at[1] == '{')
        return read_variable(parser, result);
    if (!accept(parser, "("))
        return parser_fail_unexpected(parser, "a value");
    return read_level(parser, LEVEL_OR, result) &&
           close_bracket(parser, at, "an operator or \")\"");
}

static bool read_parts(struct parser *parser, struct operand *operand)
{
    const char *at = parser->passage->at;
    size_t length = name_length(at);
    const char *letters = strspn(at, "xyz") == length ? "xyz" : "rgba";
    if (length == 0 || length > 4 || strspn(at, letters) < length)
        return parser_fail(parser, at,
                           "a vector's parts are x, y and z, and a colour's r, g, b, a");
    if (operand->width == 1 && parser->passage->node)
        return parser_fail(parser, at, "a number has no part \"%.*s\"; only a vector has",
                           (int)length, at);
    struct operand whole = *operand;
    operand->width = (int)length;
    for (size_t i = 0; i < length; i++)
        operand->terms[i] =
            builder_component(&parser->builder, whole, (int)(strchr(letters, at[i]) - letters));
    parser->passage->at += length;
    return true;
}

// A power binds tighter than a sign on its left, and looser than one on its right.
static bool read_power(struct parser *parser, struct operand *result)
{
    if (!read_atom(parser, result))
        return false;
    while (!g_str_has_prefix(skip_space(parser), "..") && accept(parser, ".")) {
        if (!read_parts(parser, result))
            return false;
    }
    if (!accept(parser, "^"))
        return true;

    // A square is the usual power, and as a product it is quicker and more exact.
    const char *at = skip_space(parser);
    if (at[0] == '2' && name_length(at) == 1 && at[1] != '.' &&
        at[1 + strspn(at + 1, " \t\r\n")] != '^') {
        parser->passage->at++;
        *result = binary(parser, OP_MULTIPLY, *result, *result);
        return true;
    }
    struct operand exponent;
    if (!read_level(parser, LEVEL_SIGN, &exponent))
        return false;
    *result = binary(parser, OP_POWER, *result, exponent);
    return true;
}

static const struct infix *accept_infix(struct parser *parser, enum level least)
{
    if (g_str_has_prefix(skip_space(parser), "**"))
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(infixes); i++) {
        if (infixes[i].level >= least && accept(parser, infixes[i].symbol))
            return &infixes[i];
    }
    return NULL;
}

static bool read_prefixed(struct parser *parser, enum level level, struct operand *result)
{
    if (level <= LEVEL_NOT && accept(parser, "not")) {
        if (!read_level(parser, LEVEL_NOT, result))
            return false;
        *result = negation(parser, *result);
    } else if (accept(parser, "-")) {
        if (!read_level(parser, LEVEL_SIGN, result))
            return false;
        *result = binary(parser, OP_SUBTRACT, builder_constant(&parser->builder, 0, true), *result);
    } else {
        return accept(parser, "+") ? read_level(parser, LEVEL_SIGN, result)
                                   : read_power(parser, result);
    }
    return true;
}

static bool read_operators(struct parser *parser, enum level level, struct operand *result)
{
    if (!read_prefixed(parser, level, result))
        return false;
    bool compared = false;
    for (const struct infix *infix; (infix = accept_infix(parser, level));) {
        const char *at = parser->passage->at - strlen(infix->symbol);
        if (compared && infix->level == LEVEL_COMPARE)
            return parser_fail(parser, at, "comparisons don't chain; write a < b and b < c");
        compared = infix->level == LEVEL_COMPARE;
        struct operand left = *result, right;
        if (!read_level(parser, infix->level + 1, &right))
            return false;
        if (infix->level < LEVEL_NOT) {
            left = negation(parser, negation(parser, left));
            right = negation(parser, negation(parser, right));
        }
        *result = binary(parser, infix->operation, infix->swapped ? right : left,
                         infix->swapped ? left : right);
        if (infix->negated)
            *result = negation(parser, *result);
        if (!parser_check_cost(parser, at))
            return false;
    }
    return true;
}

// Reads as far as operators of this level, or tighter ones, go.
static bool read_level(struct parser *parser, enum level level, struct operand *result)
{
    bool counted = parser->passage->node;
    if (counted && parser->depth == FORMULA_MAX_DEPTH)
        return parser_fail(parser, skip_space(parser),
                           "a formula may be nested %d deep, with its lets written out",
                           FORMULA_MAX_DEPTH);
    parser->depth += counted;
    bool read = read_operators(parser, level, result);
    parser->depth -= counted;
    return read;
}

bool parser_read(struct parser *parser, struct passage passage, struct operand *result)
{
    struct passage *outer = parser->passage;
    size_t length = strlen(passage.text);
    passage.outer = outer;
    passage.at = passage.text + (passage.node ? 1 : 0);
    parser->passage = &passage;
    parser->reader->formula_bytes += length;
    bool read = false;
    if (length > FORMULA_MAX_BYTES)
        parser_fail(parser, passage.text,
                    "a formula may be %d bytes long; split it up with \"let\"", FORMULA_MAX_BYTES);
    else if (parser->reader->formula_bytes > PRESET_MAX_FORMULAS)
        parser_fail(parser, passage.text,
                    "with their lets and functions written out, a preset's formulas may have %d "
                    "MiB of text",
                    PRESET_MAX_FORMULAS >> 20);
    else
        read = read_level(parser, LEVEL_OR, result) &&
               (!*skip_space(parser) || parser_fail_unexpected(parser, "an operator")) &&
               parser_check_cost(parser, passage.text);
    parser->passage = outer;
    return read;
}
