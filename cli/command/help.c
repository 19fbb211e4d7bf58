#include "cli/command/manual/manual.h"

struct options {
    int format;
};

static const char *const formats[] = {"text", "markdown", "man", "bash", "zsh", NULL};
static void (*const writers[])(FILE *) = {manual_overview, manual_markdown, manual_man, manual_bash,
                                          manual_zsh};

static bool run(const struct arguments *arguments, struct error *error)
{
    const struct options *options = arguments->options;
    if (arguments->operands.count == 0) {
        writers[options->format](stdout);
        return true;
    }
    if (options->format != 0)
        return error_set(error, STATUS_BAD_INPUT, "--format %s covers every command; name none",
                         formats[options->format]);
    const struct command *command = command_find(arguments->operands.items[0], error);
    if (command)
        manual_help(stdout, command);
    return command != NULL;
}

static const struct flag flags[] = {
    {"format", FLAG_CHOICE, offsetof(struct options, format), .choices = formats, .initial = "text",
     .help = "What to print"},
    {0},
};

const struct command help_command = {
    .name = "help",
    .usage = "[COMMAND]",
    .summary = "Explain a command, or print the manual or shell completion",
    .description = "Lists the commands, or explains one. With --format, prints the whole manual as "
                   "Markdown or as a man page, or a completion script for bash or zsh.",
    .examples =
        (const char *const[]){"motes help render", "source <(motes help --format bash)", NULL},
    .groups = (const struct flag_group[]){{"Options", flags, 0}, {0}},
    .options_size = sizeof(struct options),
    .max_operands = 1,
    .offer = OFFER_COMMAND,
    .run = run,
};
