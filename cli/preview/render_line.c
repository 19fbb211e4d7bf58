#include "cli/preview/render_line.h"

#include <glib.h>

static bool is_printable(const char *word)
{
    for (const char *letter = word; *letter; letter++)
        if (g_ascii_iscntrl(*letter))
            return false;
    return g_utf8_validate(word, -1, NULL);
}

// A terminal would act on a pasted control code, and a clipboard holds only Unicode.
static void add_escaped(GString *line, const char *word)
{
    g_string_append(line, "$'");
    for (const char *letter = word; *letter; letter++) {
        if (*letter == '\n')
            g_string_append(line, "\\n");
        else if (g_ascii_isprint(*letter) && !strchr("'\\!", *letter))
            g_string_append_c(line, *letter);
        else
            g_string_append_printf(line, "\\%03o", (unsigned char)*letter);
    }
    g_string_append_c(line, '\'');
}

static void add_word(GString *line, const char *flag, const char *word)
{
    g_string_append_printf(line, " %s%s", flag, *flag ? " " : "");
    bool is_plain = *word && *word != '=' &&
                    !word[strspn(word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+=.,:/@")];
    g_autofree char *quoted = g_shell_quote(word);
    if (is_printable(word))
        g_string_append(line, is_plain ? word : quoted);
    else
        add_escaped(line, word);
}

// After the preset, unless it reads a video of that name.
static char *name_output(const char *argument, const struct preset *preset)
{
    g_autofree char *stem = g_path_get_basename(strcmp(argument, "-") ? argument : "clip");
    char *dot = strrchr(stem, '.');
    if (dot && dot > stem)
        *dot = '\0';
    g_strdelimit(stem, "%#", '_'); // which would number it
    const char *ending = scene_is_transparent(&preset->scene) ? ".mov" : ".mp4";
    g_autofree char *name = g_strconcat(stem, ending, NULL);
    bool is_taken = false;
    for (int i = 0; i < preset->input_count; i++)
        is_taken |= strcmp(basename(preset->inputs[i]), name) == 0;
    return g_strconcat(*stem == '-' ? "./" : "", stem, is_taken ? "-motes" : "", ending, NULL);
}

static bool is_overruled(const struct preset_options *options, int index)
{
    for (int i = index + 1; i < options->variable_count; i++)
        if (strcmp(options->variables[i].name, options->variables[index].name) == 0)
            return true;
    return false;
}

char *render_line(const char *argument, const struct preset_options *options,
                  const struct preset *preset)
{
    GString *line = g_string_new("motes render");
    g_autofree char *name =
        g_strconcat(*argument == '-' && argument[1] ? "./" : "", argument, NULL);
    add_word(line, "", name);
    for (int i = 0; i < options->variable_count; i++) {
        const struct preset_variable *variable = &options->variables[i];
        g_autofree char *word = g_strconcat(variable->name, "=", variable->value, NULL);
        if (preset_uses_variable(preset, variable->name) && !is_overruled(options, i))
            add_word(line, "--var", word);
    }
    for (int i = 0; i < options->set_count; i++)
        add_word(line, "--set", options->sets[i]);
    if (options->audio)
        add_word(line, "--audio", options->audio);
    g_autofree char *output = name_output(argument, preset);
    add_word(line, "-o", output);
    return g_string_free(line, false);
}
