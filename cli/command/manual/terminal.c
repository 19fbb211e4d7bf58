#include "cli/command/manual/manual.h"
#include "cli/command/manual/wording.h"

#include <glib.h>

enum { WIDTH = 80, FLAG_COLUMN = 26, COMMAND_COLUMN = 12 };

// Continues a line that has reached `indent`, and ends the last one.
static void put_wrapped(FILE *out, const char *text, int indent)
{
    int column = indent;
    while (*text) {
        int length = (int)strcspn(text, " \n");
        if (column > indent && column + 1 + length >= WIDTH)
            column = fprintf(out, "\n%*s", indent, "") - 1;
        column += fprintf(out, "%s%.*s", column > indent ? " " : "", length, text);
        text += length;
        if (*text == '\n')
            column = fprintf(out, "\n%*s", indent, "") - 1;
        text += *text != '\0';
    }
    fputc('\n', out);
}

static void put_row(FILE *out, const char *term, const char *meaning, int column)
{
    int used = fprintf(out, "  %s", term);
    if (used + 2 > column) {
        fputc('\n', out);
        used = 0;
    }
    fprintf(out, "%*s", column - used, "");
    put_wrapped(out, meaning, column);
}

void manual_overview(FILE *out)
{
    fputs("Motes: " MOTES_SUMMARY ".\n\nUsage: motes COMMAND [ARGUMENTS]\n\nCommands:\n", out);
    for (const struct command *const *command = commands; *command; command++)
        put_row(out, (*command)->name, (*command)->summary, COMMAND_COLUMN);
    fputc('\n', out);
    put_wrapped(out, conventions, 0);
    fputs("\nExit status:\n", out);
    for (const struct status_meaning *row = status_meanings; row->status; row++)
        put_row(out, row->status, row->meaning, COMMAND_COLUMN);
    fputs("\nTry:\n"
          "  motes render fountain -o fountain.mp4\n"
          "  motes COMMAND --help\n"
          "  motes --version\n",
          out);
}

void manual_help(FILE *out, const struct command *command)
{
    g_autofree char *synopsis = command_synopsis(command);
    fprintf(out, "Usage: %s\n\n", synopsis);
    put_wrapped(out, command->description, 0);
    for (const struct flag_group *group = command->groups; group && group->title; group++) {
        fprintf(out, "\n%s:\n", group->title);
        for (const struct flag *flag = group->flags; flag->name; flag++) {
            g_autofree char *spelling = flag_spelling(flag);
            g_autofree char *meaning = flag_meaning(flag);
            put_row(out, spelling, meaning, FLAG_COLUMN);
        }
    }
    if (command->examples)
        fputs("\nExamples:\n", out);
    for (const char *const *example = command->examples; example && *example; example++)
        fprintf(out, "  %s\n", *example);
}
