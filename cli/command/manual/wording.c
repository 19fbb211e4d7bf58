#include "cli/command/manual/wording.h"

#include <glib.h>

const struct status_meaning status_meanings[] = {
    {"0", "Done"},
    {"1", "Frames differ, or some rows of a batch failed"},
    {"2", "Bad arguments, preset or input"},
    {"3", "No usable device, or the device failed"},
    {"4", "Output could not be written"},
    {"signal", "Interrupted: Motes removes its unfinished files, then dies by the same signal"},
    {NULL, NULL},
};

const char conventions[] =
    "A PRESET is a YAML or JSON file, - for standard input, or the name of a built-in preset. "
    "Results go to standard output; progress and messages go to standard error. "
    "A file under its final name is always complete.";

char *flag_spelling(const struct flag *flag)
{
    GString *text = g_string_new(NULL);
    if (flag->letter)
        g_string_append_printf(text, "-%c, ", flag->letter);
    g_string_append_printf(text, "--%s", flag->name);
    if (flag->type != FLAG_SWITCH)
        g_string_append_printf(text, " %s", flag->value ? flag->value : "NAME");
    return g_string_free(text, false);
}

char *flag_meaning(const struct flag *flag)
{
    GString *text = g_string_new(flag->help);
    if (flag->choices)
        for (const char *const *choice = flag->choices; *choice; choice++) {
            const char *before = choice[1] ? ", " : " or ";
            g_string_append_printf(text, "%s%s", choice == flag->choices ? ": " : before, *choice);
        }
    if (flag->initial)
        g_string_append_printf(text, " (default %s)", flag->initial);
    if (flag->type == FLAG_LIST)
        g_string_append(text, flag->required ? " (required; repeatable)" : " (repeatable)");
    else if (flag->required)
        g_string_append(text, " (required)");
    return g_string_free(text, false);
}

char *command_synopsis(const struct command *command)
{
    return g_strchomp(g_strjoin(" ", "motes", command->name, command->usage, NULL));
}
