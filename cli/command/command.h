// A subcommand: its arguments as data, and the function that runs it.
// A new one defines a `const struct command` in its own file and is listed in commands.c.
#pragma once

#include "cli/base/flag.h"

struct arguments {
    const struct command *command;
    void *options;         // the command's own struct
    struct words operands; // what is neither a flag nor a flag's value
    struct words all;      // everything after the command's name, as typed
    bool help;             // --help was given, so parsing stopped there
};

struct command {
    const char *name;
    const char *usage;           // what follows the name, such as "PRESET -o OUTPUT"
    const char *summary;         // one short line, with no final full stop
    const char *description;     // plain text; an empty line parts paragraphs
    const char *const *examples; // whole command lines; ends with NULL

    const struct flag_group *groups; // or NULL; --help is always there
    size_t options_size;
    int min_operands, max_operands;
    enum offer offer; // for operands

    // Flags that aren't the command's own, their values and "--" become operands, in order.
    bool passes_on;

    // On failure main prints the message, unless it is empty, and exits with the status.
    bool (*run)(const struct arguments *arguments, struct error *error);
};

extern const struct command *const commands[]; // ends with NULL

// NULL, with a suggestion in the error, if there is none.
const struct command *command_find(const char *name, struct error *error);

// Parses the words after a command's name, which it borrows. Takes `--flag value`, `--flag=value`,
// `-f value` and `-fvalue`, before or after operands; after "--" everything is an operand.
// Call arguments_free whatever the result.
bool arguments_parse(struct arguments *arguments, const struct command *command, int count,
                     const char *const *words, struct error *error);
void arguments_free(struct arguments *arguments);
