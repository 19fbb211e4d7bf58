#include "cli/command/manual/manual.h"
#include "cli/command/manual/wording.h"

#include <glib.h>

// Escapes what roff would read as a request, or would set as a typographic dash or quote.
static void put_lines(FILE *out, const char *text)
{
    static const char *const escapes[][2] = {
        {"\\", "\\e"},  {"-", "\\-"},      {"'", "\\(aq"},      {"`", "\\(ga"},
        {"~", "\\(ti"}, {"\n.", "\n\\&."}, {"\n\n", "\n.PP\n"},
    };
    g_autoptr(GString) escaped = g_string_new(text);
    for (size_t i = 0; i < G_N_ELEMENTS(escapes); i++)
        g_string_replace(escaped, escapes[i][0], escapes[i][1], 0);
    fprintf(out, "%s%s\n", text[0] == '.' ? "\\&" : "", escaped->str);
}

static void put_item(FILE *out, const char *term, const char *meaning)
{
    fputs(".TP\n.B\n", out);
    put_lines(out, term);
    put_lines(out, meaning);
}

static void put_command(FILE *out, const struct command *command)
{
    g_autofree char *synopsis = command_synopsis(command);
    fprintf(out, ".SS %s\n.B\n", command->name);
    put_lines(out, synopsis);
    fputs(".PP\n", out);
    put_lines(out, command->description);
    for (const struct flag_group *group = command->groups; group && group->title; group++)
        for (const struct flag *flag = group->flags; flag->name; flag++) {
            g_autofree char *spelling = flag_spelling(flag);
            g_autofree char *meaning = flag_meaning(flag);
            put_item(out, spelling, meaning);
        }
    if (!command->examples)
        return;
    fputs(".PP\n.EX\n", out);
    for (const char *const *example = command->examples; *example; example++)
        put_lines(out, *example);
    fputs(".EE\n", out);
}

void manual_man(FILE *out)
{
    fputs(".\\\" Written by `make manual` from the tables in cli/.\n"
          ".TH MOTES 1 \"\" \"Motes " MOTES_VERSION "\"\n.ad l\n.nh\n"
          ".SH NAME\nmotes \\- " MOTES_SUMMARY "\n"
          ".SH SYNOPSIS\n.B motes\n.I COMMAND\n.RI [ ARGUMENTS ]\n.br\n"
          ".B motes \\-\\-version\n.SH DESCRIPTION\n",
          out);
    put_lines(out, conventions);
    for (const struct command *const *command = commands; *command; command++)
        put_item(out, (*command)->name, (*command)->summary);
    fputs(".SH COMMANDS\n", out);
    for (const struct command *const *command = commands; *command; command++)
        put_command(out, *command);
    fputs(".SH EXIT STATUS\n", out);
    for (const struct status_meaning *row = status_meanings; row->status; row++)
        put_item(out, row->status, row->meaning);
    fputs(".SH ENVIRONMENT\n", out);
    put_item(out, "CUDA_VISIBLE_DEVICES",
             "The automatic choice of device skips GPUs that it hides");
    put_item(out, "SLURM_CPUS_PER_TASK", "Limits the default number of threads");
}
