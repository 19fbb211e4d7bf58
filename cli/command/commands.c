#include "cli/command/command.h"

extern const struct command join_command;
extern const struct command check_command;
extern const struct command presets_command;
extern const struct command devices_command;

extern const struct command help_command;

// In the order that help lists them.
const struct command *const commands[] = {
    &join_command,
    &check_command,
    &presets_command,
    &devices_command,

    &help_command,
    NULL,
};
