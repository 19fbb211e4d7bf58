#include "cli/command/manual/manual.h"

#include <glib.h>

static const char *const offer_names[] = {
    [OFFER_NOTHING] = "nothing", [OFFER_FILE] = "path",         [OFFER_FOLDER] = "folder",
    [OFFER_PRESET] = "preset",   [OFFER_BUILT_IN] = "built_in", [OFFER_COMMAND] = "subcommand",
};

static void put_command_names(FILE *out)
{
    for (const struct command *const *command = commands; *command; command++)
        fprintf(out, "%s%s", command == commands ? "" : " ", (*command)->name);
}

static void put_bash_value(FILE *out, const struct flag *flag)
{
    fprintf(out, "        --%s", flag->name);
    if (flag->letter)
        fprintf(out, " | -%c", flag->letter);
    if (flag->choices) {
        g_autofree char *choices = g_strjoinv(" ", (char **)flag->choices);
        fprintf(out, ") offer=nothing words='%s' ;;\n", choices);
    } else {
        fprintf(out, ") offer=%s ;;\n", offer_names[flag->offer]);
    }
}

static void put_bash_command(FILE *out, const struct command *command)
{
    g_autoptr(GString) names = g_string_new("--help");
    fprintf(out, "    %s)\n        case $previous in\n", command->name);
    for (const struct flag_group *group = command->groups; group && group->title; group++)
        for (const struct flag *flag = group->flags; flag->name; flag++) {
            g_string_append_printf(names, " --%s", flag->name);
            if (flag->type != FLAG_SWITCH)
                put_bash_value(out, flag);
        }
    fprintf(out, "        *) offer=%s flags='%s' ;;\n        esac\n        ;;\n",
            offer_names[command->offer], names->str);
}

void manual_bash(FILE *out)
{
    fputs("# shellcheck shell=bash\n"
          "# Written by `make manual` from the tables in cli/.\n"
          "_motes() {\n"
          "    local current=$2 previous=$3 name='' offer='' flags='' words=''\n"
          "    ((COMP_CWORD > 1)) && name=${COMP_WORDS[1]}\n"
          "    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}\n"
          "    case $name in\n"
          "    '') offer=subcommand flags='--help --version' ;;\n",
          out);
    for (const struct command *const *command = commands; *command; command++)
        put_bash_command(out, *command);
    fputs("    esac\n"
          "    [[ $current == -* && $flags ]] && offer=nothing words=$flags\n"
          "    case $offer in\n"
          "    subcommand) words='",
          out);
    put_command_names(out);
    fputs("' ;;\n"
          "    preset | built_in) words=$(\"$1\" presets 2>/dev/null | cut -d ' ' -f 1) ;;\n"
          "    esac\n"
          "    mapfile -t COMPREPLY < <(\n"
          "        compgen -W \"$words\" -- \"$current\"\n"
          "        case $offer in\n"
          "        path | preset) compgen -f -- \"$current\" ;;\n"
          "        folder) compgen -d -- \"$current\" ;;\n"
          "        esac\n"
          "    )\n"
          "}\n"
          "complete -o filenames -F _motes motes\n",
          out);
}

// Inside single quotes, and safe from the brackets and colons of a specification.
static void put_zsh_text(FILE *out, const char *text)
{
    for (; *text; text++) {
        if (*text == '\'')
            fputs("'\\''", out);
        else
            fprintf(out, "%s%c", strchr("[]:\\$`", *text) ? "\\" : "", *text);
    }
}

static void put_zsh_flag(FILE *out, const struct flag *flag)
{
    const char *repeats = flag->type == FLAG_LIST ? "'*'" : "";
    bool valued = flag->type != FLAG_SWITCH;
    if (flag->letter)
        fprintf(out, " \\\n            %s{-%c%s,--%s%s}'[", repeats, flag->letter,
                valued ? "+" : "", flag->name, valued ? "=" : "");
    else
        fprintf(out, " \\\n            %s--%s%s'[", repeats, flag->name, valued ? "=" : "");
    put_zsh_text(out, flag->help);
    fputc(']', out);
    if (flag->choices) {
        g_autofree char *choices = g_strjoinv(" ", (char **)flag->choices);
        fprintf(out, ":%s:(%s)", flag->name, choices);
    } else if (valued) {
        fprintf(out, ":%s:_motes_%s", flag->name, offer_names[flag->offer]);
    }
    fputc('\'', out);
}

void manual_zsh(FILE *out)
{
    fputs("#compdef motes\n"
          "# Written by `make manual` from the tables in cli/.\n"
          "_motes_nothing() { _message value }\n"
          "_motes_path() { _files }\n"
          "_motes_folder() { _files -/ }\n"
          "_motes_built_in() { compadd -- ${${(f)\"$($program presets 2>/dev/null)\"}%% *} }\n"
          "_motes_preset() { _motes_built_in; _files }\n"
          "_motes_subcommand() {\n"
          "    local -a names=(\n",
          out);
    for (const struct command *const *command = commands; *command; command++) {
        fprintf(out, "        '%s:", (*command)->name);
        put_zsh_text(out, (*command)->summary);
        fputs("'\n", out);
    }
    fputs("    )\n"
          "    _describe command names\n"
          "}\n\n"
          "local program=$words[1]\n"
          "if ((CURRENT == 2)); then\n"
          "    _motes_subcommand\n"
          "    return\n"
          "fi\n"
          "shift words\n"
          "((CURRENT--))\n"
          "case $words[1] in\n",
          out);
    for (const struct command *const *command = commands; *command; command++) {
        fprintf(out, "    %s)\n        _arguments --help '*:argument:_motes_%s'", (*command)->name,
                offer_names[(*command)->offer]);
        for (const struct flag_group *group = (*command)->groups; group && group->title; group++)
            for (const struct flag *flag = group->flags; flag->name; flag++)
                put_zsh_flag(out, flag);
        fputs("\n        ;;\n", out);
    }
    fputs("esac\n", out);
}
