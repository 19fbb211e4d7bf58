#include "cli/compare/junit.h"

#include "cli/base/staged.h"
#include "cli/compare/explain.h"

enum { LISTED_FRAMES = 50 };

static char *describe(const struct summary *s)
{
    g_autofree char *all = explain_all(s);
    GString *text = g_string_new(all);
    for (int i = 0; i < MIN(s->listed_count, LISTED_FRAMES) && s->listed_count > 1; i++)
        explain_frame(g_string_append(text, i ? "" : "\n"), &s->listed[i], "    ");
    return g_string_free(text, false);
}

bool junit_save(const char *path, const struct summary *s, double seconds, struct error *error)
{
    bool passed = summary_passes(s);
    g_autofree char *a = explain_name(s->sources[0]->name), *b = explain_name(s->sources[1]->name);
    g_autofree char *verdict = explain_verdict(s), *details = describe(s);
    g_autofree char *head = g_markup_printf_escaped(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        "<testsuites>\n"
        "  <testsuite name=\"motes compare\" tests=\"1\" failures=\"%d\" errors=\"0\" "
        "time=\"%.3f\">\n"
        "    <testcase classname=\"motes.compare\" name=\"%s against %s\" time=\"%.3f\">\n      ",
        !passed, seconds, a, b, seconds);
    g_autofree char *body =
        passed ? g_markup_printf_escaped("<system-out>%s</system-out>", details)
               : g_markup_printf_escaped("<failure type=\"difference\" message=\"%s\">%s</failure>",
                                         verdict, details);
    g_autofree char *xml =
        g_strconcat(head, body, "\n    </testcase>\n  </testsuite>\n</testsuites>\n", NULL);
    return staged_save(path, xml, strlen(xml), error);
}
