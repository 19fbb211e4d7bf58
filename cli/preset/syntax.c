#include "cli/preset/syntax.h"

#include <glib.h>
#include <string.h>

enum { NEAR_LINES = 20, LONGEST_LINE = 1000 };

static const struct {
    const char *pattern; // found in a line that the error covers
    const char *advice;
} slips[] = {
    {"^ *\\t", "indent with spaces, not tabs"},
    {"(^ *|[:-])\\xc2\\xa0", "use plain spaces, not no-break spaces"},
    {"^ *```", "remove the ``` lines"},
    {"^\\s*//", "a comment starts with #, not //"},
    {"[\\[{][^\"']*\\$\\{|^[^\"']*\\$\\{[^}]*\\}[,\\]}]",
     "a value with a variable must be in quotes here; quote it, as in \"${name}\""},
    {"[:,\\[] *#[[:xdigit:]]{3,8}\\b",
     "# starts a comment, so a colour needs quotes; quote it, as in \"#00cc00\""},
    {"\\xe2\\x80[\\x98\\x99\\x9c\\x9d]", "YAML needs straight quotes, not curly ones"},
    {"\"[^\"]*\\\\[^n\"\\\\]", "text with a backslash goes in single quotes"},
    {"[:,\\[-] *\\*\\.", "a pattern that starts with * needs quotes"},
    {"^[ -]*\\w+:[^\\s/]", "a key's colon needs a space after it"},
    {"^[^\"'{]*: [^\"'{]*: ", "text that holds a colon and a space needs quotes"},
};

// Looks from line `first` to the mark's, and moves the mark to a line with a slip.
static const char *find_slip(const struct preset_source *source, size_t first, yaml_mark_t *mark)
{
    const char *advice = NULL, *start = source->text;
    size_t last = mark->line;
    for (size_t line = 0; line <= last && *start && !advice; line++) {
        size_t length = strcspn(start, "\n");
        bool near = line >= first && (line == first || line + NEAR_LINES > last);
        g_autofree char *text = near ? g_strndup(start, MIN(length, LONGEST_LINE)) : NULL;
        for (size_t i = 0; text && i < G_N_ELEMENTS(slips); i++) {
            if (!g_regex_match_simple(slips[i].pattern, text, G_REGEX_RAW, 0))
                continue;
            advice = slips[i].advice;
            if (line < last)
                *mark = (yaml_mark_t){.line = line, .column = strspn(text, " ")};
            break;
        }
        start += length + (start[length] == '\n');
    }
    return advice;
}

static yaml_mark_t mark_at_offset(const struct preset_source *source, size_t offset)
{
    yaml_mark_t mark = {0};
    for (size_t i = 0; i < MIN(offset, source->size); i++) {
        mark.line += source->text[i] == '\n';
        mark.column = source->text[i] == '\n' ? 0 : mark.column + 1;
    }
    return mark;
}

yaml_mark_t syntax_explain(const yaml_parser_t *parser, const struct preset_source *source,
                           struct error *error)
{
    const char *problem = parser->problem ? parser->problem : "out of memory";
    if (parser->error == YAML_READER_ERROR) {
        error_set(error, STATUS_BAD_INPUT, "not UTF-8 text (%s); a preset is YAML saved as UTF-8",
                  problem);
        return mark_at_offset(source, parser->problem_offset);
    }
    yaml_mark_t mark = parser->problem_mark;
    bool in_flow = parser->context && !strstr(parser->context, "block");
    size_t first =
        MIN(in_flow ? parser->context_mark.line : mark.line, mark.line - (mark.line > 0));
    const char *advice = find_slip(source, mark.line, &mark);
    if (!advice)
        advice = find_slip(source, first, &mark);

    if (advice)
        error_set(error, STATUS_BAD_INPUT, "not valid YAML (%s): %s", problem, advice);
    else if (parser->context)
        error_set(
            error, STATUS_BAD_INPUT,
            "not valid YAML: %s, %s from line %zu; check the indentation, brackets and quotes",
            problem, parser->context, parser->context_mark.line + 1);
    else
        error_set(error, STATUS_BAD_INPUT, "not valid YAML: %s; check the indentation", problem);
    return mark;
}

// How many columns lie between the end of a text and a later place; -1 on another line.
static long gap_after(const struct node *before, struct place place)
{
    if (before->kind != NODE_TEXT || before->place.line != place.line)
        return -1;
    return place.column - before->place.column - (long)strlen(before->text);
}

bool syntax_splits_number(const struct node *before, struct place place, const char *text)
{
    if (gap_after(before, place) != 1)
        return false;
    const char *range = strstr(before->text, "..");
    const char *whole = range ? range + 2 : before->text;
    whole += *whole == '-';
    size_t decimals = strspn(text, "0123456789");
    return *whole && !whole[strspn(whole, "0123456789")] && decimals &&
           (!text[decimals] || g_str_has_prefix(text + decimals, ".."));
}

bool syntax_check_commas(struct node *list, struct error *error)
{
    const struct node *split = NULL;
    bool spaced = false;
    for (const struct node *item = list->first; item && item->next; item = item->next) {
        const struct node *next = item->next;
        if (!split && next->kind == NODE_TEXT &&
            syntax_splits_number(item, next->place, next->text))
            split = item;
        spaced |= gap_after(item, next->place) > 1;
    }
    list->maybe_decimal_commas = split;
    return !split || !spaced ||
           place_fail(split->place, error,
                      "\"%.40s,%.40s\" looks like a decimal comma; write a point, or put a space "
                      "after the comma if these are two numbers",
                      split->text, split->next->text);
}
