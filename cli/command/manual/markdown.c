#include "cli/command/manual/manual.h"
#include "cli/command/manual/wording.h"

#include <glib.h>

static void put_text(FILE *out, const char *text)
{
    for (; *text; text++) {
        if (strchr("\\`*_<[|$", *text))
            fputc('\\', out);
        fputc(*text, out);
    }
}

// The earliest command with the same table, so that a shared table is written once.
static const struct command *first_user(const struct flag *flags)
{
    for (const struct command *const *command = commands; *command; command++)
        for (const struct flag_group *group = (*command)->groups; group && group->title; group++)
            if (group->flags == flags)
                return *command;
    return NULL;
}

static void put_group(FILE *out, const struct command *command, const struct flag_group *group)
{
    const struct command *first = first_user(group->flags);
    if (first != command) {
        fprintf(out, "\n%s, as for [%s](#%s):", group->title, first->name, first->name);
        for (const struct flag *flag = group->flags; flag->name; flag++)
            fprintf(out, " `--%s`%s", flag->name, flag[1].name ? "," : ".\n");
        return;
    }
    fprintf(out, "\n| %s | |\n| --- | --- |\n", group->title);
    for (const struct flag *flag = group->flags; flag->name; flag++) {
        g_autofree char *spelling = flag_spelling(flag);
        g_autofree char *meaning = flag_meaning(flag);
        g_autoptr(GString) code = g_string_new(spelling);
        g_string_replace(code, "|", "\\|", 0);
        fprintf(out, "| `%s` | ", code->str);
        put_text(out, meaning);
        fputs(" |\n", out);
    }
}

static void put_command(FILE *out, const struct command *command)
{
    g_autofree char *synopsis = command_synopsis(command);
    fprintf(out, "\n## %s\n\n```text\n%s\n```\n\n", command->name, synopsis);
    put_text(out, command->description);
    fputc('\n', out);
    for (const struct flag_group *group = command->groups; group && group->title; group++)
        put_group(out, command, group);
    if (command->examples) {
        g_autofree char *examples = g_strjoinv("\n", (char **)command->examples);
        fprintf(out, "\n```text\n%s\n```\n", examples);
    }
}

void manual_markdown(FILE *out)
{
    fputs("# Commands\n\n<!-- Written by `make manual` from the tables in cli/. -->\n\n", out);
    put_text(out, conventions);
    fputs("\n\n| command | |\n| --- | --- |\n", out);
    for (const struct command *const *command = commands; *command; command++) {
        fprintf(out, "| [%s](#%s) | ", (*command)->name, (*command)->name);
        put_text(out, (*command)->summary);
        fputs(" |\n", out);
    }
    fputs("\n| exit status | |\n| --- | --- |\n", out);
    for (const struct status_meaning *row = status_meanings; row->status; row++)
        fprintf(out, "| %s | %s |\n", row->status, row->meaning);
    for (const struct command *const *command = commands; *command; command++)
        put_command(out, *command);
}
