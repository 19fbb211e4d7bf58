// The reference's list of names and functions, from the table that the parser uses.
#include "cli/preset/formula/parser.h"

#include <string.h>

// Arguments that may be left out are in square brackets.
static void append_form(GString *page, const struct word *word)
{
    g_string_append_printf(page, "`%s", word->name);
    if (word->parameters) {
        g_auto(GStrv) names = g_strsplit(word->parameters, ", ", 0);
        int count = (int)g_strv_length(names);
        for (int i = 0; i < count; i++)
            g_string_append_printf(page, "%s%s%s%s", i ? "" : "(",
                                   i == count - word->optional ? "[" : "", i ? ", " : "", names[i]);
        g_string_append(page, word->optional ? "])" : ")");
    }
    g_string_append_c(page, '`');
}

void formula_reference(GString *page)
{
    g_string_append(page, "\n## Formulas\n\nEvery name and function that "
                          "[a formula](formulas.md) may use. A function of numbers takes vectors "
                          "too,\nand works on each component. An argument in square brackets may "
                          "be left out.\n");
    for (const struct word *word = words; word->name; word++) {
        if (word->heading)
            g_string_append_printf(page, "\n### %s\n\n| written | meaning |\n| --- | --- |\n",
                                   word->heading);
        if (!word->help)
            continue;
        g_string_append(page, "| ");
        append_form(page, word);
        for (const struct word *like = word + 1; like->name && !like->help; like++) {
            if (*like->name != '_')
                append_form(g_string_append(page, ", "), like);
        }
        g_string_append_printf(page, " | %s |\n", word->help);
    }
}

bool formula_lacks_sign(const struct reader *reader, const char *text)
{
    g_autofree char *name =
        g_strndup(text, strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_"));
    for (const struct let_scope *scope = reader->lets; scope; scope = scope->outer) {
        if (node_find(scope->map, name))
            return true;
    }
    for (const struct word *word = words; word->name; word++) {
        if (g_str_equal(word->name, name))
            return true;
    }
    return false;
}
