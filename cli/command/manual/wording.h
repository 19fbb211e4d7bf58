// The words that every form of the manual shares. Free each result with g_free.
#pragma once

#include "cli/command/command.h"

#define MOTES_SUMMARY "render particle animations from a preset, with no display"

struct status_meaning {
    const char *status, *meaning;
};

extern const struct status_meaning status_meanings[]; // ends with a NULL status
extern const char conventions[];

// "-o, --output FILE"
char *flag_spelling(const struct flag *flag);

// The help, with the choices, the default and whether it is needed or may be repeated.
char *flag_meaning(const struct flag *flag);

// "motes render PRESET -o OUTPUT"
char *command_synopsis(const struct command *command);
