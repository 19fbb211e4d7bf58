#include "cli/command/command.h"

#include "cli/base/suggest.h"

#include <glib.h>

// One of a command's flags, while its arguments are being read.
struct entry {
    const struct flag *flag;
    void *group;
    bool given;
};

struct parser {
    struct arguments *arguments;
    struct entry *entries; // ends with a NULL flag
    int next;              // in arguments->all
};

const struct command *command_find(const char *name, struct error *error)
{
    struct words names = {0};
    const struct command *found = NULL;
    for (const struct command *const *command = commands; *command; command++) {
        words_add(&names, (*command)->name);
        if (strcmp((*command)->name, name) == 0)
            found = *command;
    }
    if (!found) {
        error_set(error, STATUS_BAD_INPUT, "unknown command \"%s\"", name);
        suggest_in_error(error, name, names.items);
    }
    g_free(names.items);
    return found;
}

static struct entry *list_entries(const struct arguments *arguments)
{
    GArray *entries = g_array_new(true, true, sizeof(struct entry));
    for (const struct flag_group *g = arguments->command->groups; g && g->title; g++)
        for (const struct flag *flag = g->flags; flag->name; flag++) {
            struct entry entry = {flag, (char *)arguments->options + g->offset, false};
            g_array_append_val(entries, entry);
        }
    return (struct entry *)g_array_free(entries, false);
}

// The flag that a word names, and the value that is joined to it, if any.
static struct entry *find_entry(struct entry *entries, const char *word, const char **value)
{
    bool is_long = g_str_has_prefix(word, "--");
    size_t length = is_long ? strcspn(word + 2, "=") : 0;
    for (struct entry *entry = entries; entry->flag; entry++) {
        const struct flag *flag = entry->flag;
        if (is_long && strlen(flag->name) == length && !strncmp(flag->name, word + 2, length)) {
            *value = word[2 + length] ? word + 3 + length : NULL;
            return entry;
        }
        // "-output" is a slip, not -o with the value "utput".
        if (!is_long && word[1] == flag->letter && strcmp(word + 1, flag->name) != 0) {
            *value = word[2] ? word + 2 + (word[2] == '=') : NULL;
            return entry;
        }
    }
    return NULL;
}

static bool refuse_flag(const struct parser *parser, const char *word, struct error *error)
{
    struct words names = {0};
    words_add(&names, "help");
    for (const struct entry *entry = parser->entries; entry->flag; entry++)
        words_add(&names, entry->flag->name);
    g_autofree char *typed = g_strndup(word, strcspn(word, "="));
    const char *nearest = suggest_nearest(typed + strspn(typed, "-"), names.items);
    g_free(names.items);

    const char *command = parser->arguments->command->name;
    if (nearest)
        return error_set(error, STATUS_BAD_INPUT, "unknown flag %s for %s; did you mean --%s?",
                         typed, command, nearest);
    return error_set(error, STATUS_BAD_INPUT, "unknown flag %s for %s; see \"motes %s --help\"",
                     typed, command, command);
}

// The next word, unless it is plainly another flag.
static const char *take_value(struct parser *parser)
{
    const char *word = parser->arguments->all.items[parser->next], *unused;
    if (!word || (g_str_has_prefix(word, "--") && find_entry(parser->entries, word, &unused)))
        return NULL;
    parser->next++;
    return word;
}

static bool read_flag(struct parser *parser, const char *word, struct error *error)
{
    const char *value;
    struct entry *entry = find_entry(parser->entries, word, &value);
    if (!entry && parser->arguments->command->passes_on) {
        words_add(&parser->arguments->operands, word);
        return true;
    }
    if (!entry)
        return refuse_flag(parser, word, error);

    const struct flag *flag = entry->flag;
    if (entry->given && flag->type != FLAG_LIST && flag->type != FLAG_SWITCH)
        return error_set(error, STATUS_BAD_INPUT, "--%s is given twice", flag->name);
    entry->given = true;
    if (flag->type == FLAG_SWITCH && value)
        return error_set(error, STATUS_BAD_INPUT, "--%s takes no value", flag->name);
    if (flag->type != FLAG_SWITCH && !value && !(value = take_value(parser)))
        return error_set(error, STATUS_BAD_INPUT, "%s needs a value", word);
    return flag_store(flag, value, entry->group, error);
}

static bool read_words(struct parser *parser, struct error *error)
{
    struct arguments *arguments = parser->arguments;
    bool flags_ended = false;
    while (parser->next < arguments->all.count && !arguments->help) {
        const char *word = arguments->all.items[parser->next++];
        if (flags_ended || word[0] != '-' || !word[1]) {
            words_add(&arguments->operands, word);
        } else if (strcmp(word, "--") == 0) {
            flags_ended = true;
            if (arguments->command->passes_on)
                words_add(&arguments->operands, word);
        } else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
            arguments->help = true;
        } else if (!read_flag(parser, word, error)) {
            return false;
        }
    }
    return true;
}

static bool check_operands(const struct arguments *arguments, struct error *error)
{
    const struct command *command = arguments->command;
    if (arguments->operands.count < command->min_operands)
        return error_set(error, STATUS_BAD_INPUT, "too few arguments; usage: motes %s %s",
                         command->name, command->usage);
    if (arguments->operands.count > command->max_operands)
        return error_set(error, STATUS_BAD_INPUT,
                         "unexpected argument \"%s\" (quote a value that has spaces or a *); "
                         "usage: motes %s %s",
                         arguments->operands.items[command->max_operands], command->name,
                         command->usage);
    return true;
}

static bool fill_absent(const struct parser *parser, struct error *error)
{
    const struct command *command = parser->arguments->command;
    for (const struct entry *entry = parser->entries; entry->flag; entry++) {
        const struct flag *flag = entry->flag;
        if (entry->given)
            continue;
        if (flag->required)
            return error_set(error, STATUS_BAD_INPUT, "--%s is missing; usage: motes %s %s",
                             flag->name, command->name, command->usage);
        if (flag->initial && !flag_store(flag, flag->initial, entry->group, error))
            return false;
    }
    return true;
}

bool arguments_parse(struct arguments *arguments, const struct command *command, int count,
                     const char *const *words, struct error *error)
{
    *arguments =
        (struct arguments){.command = command, .options = g_malloc0(command->options_size)};
    for (int i = 0; i < count; i++)
        words_add(&arguments->all, words[i]);

    g_autofree struct entry *entries = list_entries(arguments);
    struct parser parser = {arguments, entries, 0};
    if (!read_words(&parser, error))
        return false;
    return arguments->help || (check_operands(arguments, error) && fill_absent(&parser, error));
}

void arguments_free(struct arguments *arguments)
{
    if (!arguments->command)
        return;
    g_autofree struct entry *entries = list_entries(arguments);
    for (const struct entry *entry = entries; entry->flag; entry++)
        if (entry->flag->type == FLAG_LIST)
            g_free(((struct words *)((char *)entry->group + entry->flag->offset))->items);
    g_free(arguments->options);
    g_free(arguments->operands.items);
    g_free(arguments->all.items);
    *arguments = (struct arguments){0};
}
