#include "cli/base/suggest.h"
#include "cli/command/command.h"
#include "cli/preset/builtin.h"
#include "cli/preset/reference.h"

#include <glib.h>
#include <stdio.h>
#include <string.h>

struct presets_options {
    bool artwork, reference, schema;
};

static const struct flag flags[] = {
    {"artwork", FLAG_SWITCH, offsetof(struct presets_options, artwork),
     .help = "List the built-in pictures, as a preset names them"},
    {"reference", FLAG_SWITCH, offsetof(struct presets_options, reference),
     .help = "Print every key of a preset, as Markdown"},
    {"schema", FLAG_SWITCH, offsetof(struct presets_options, schema),
     .help = "Print the JSON Schema of presets, for editors"},
    {0},
};

// A preset's first line is a comment that describes it.
static void list_presets(void)
{
    g_auto(GStrv) names = builtin_preset_names();
    int width = 0;
    for (char **name = names; *name; name++)
        width = MAX(width, (int)strlen(*name));
    for (char **name = names; *name; name++) {
        const char *text = builtin_preset_text(*name);
        text += strspn(text, "# ");
        printf("%-*s  %.*s\n", width, *name, (int)strcspn(text, "\n"), text);
    }
}

static bool print_preset(const char *name, struct error *error)
{
    const char *text = builtin_preset_text(name);
    if (text) {
        fputs(text, stdout);
        return true;
    }
    g_auto(GStrv) names = builtin_preset_names();
    error_set(error, STATUS_BAD_INPUT, "there is no built-in preset \"%.80s\"", name);
    return suggest_in_error(error, name, (const char *const *)names);
}

static bool run(const struct arguments *arguments, struct error *error)
{
    const struct presets_options *options = arguments->options;
    if (options->artwork + options->reference + options->schema + arguments->operands.count > 1)
        return error_set(error, STATUS_BAD_INPUT,
                         "give only one of NAME, --artwork, --reference and --schema");
    if (arguments->operands.count)
        return print_preset(arguments->operands.items[0], error);

    if (options->artwork) {
        g_auto(GStrv) names = builtin_artwork_names();
        for (char **name = names; *name; name++)
            puts(*name);
    } else if (options->reference || options->schema) {
        g_autofree char *text = options->schema ? preset_schema() : preset_reference();
        fputs(text, stdout);
    } else {
        list_presets();
    }
    return true;
}

const struct command presets_command = {
    .name = "presets",
    .usage = "[NAME]",
    .summary = "List the built-in presets, or print one",
    .description =
        "Any command that takes a preset takes these names. Save one to a file to change "
        "it, or to keep its look: built-in presets may improve from release to release.",
    .examples = (const char *const[]){"motes presets", "motes presets fountain > mine.yaml", NULL},
    .groups = (const struct flag_group[]){{"Options", flags, 0}, {0}},
    .options_size = sizeof(struct presets_options),
    .max_operands = 1,
    .offer = OFFER_BUILT_IN,
    .run = run,
};
