#include "cli/command/command.h"

extern const struct command render_command;
extern const struct command preview_command;
extern const struct command sheet_command;
extern const struct command dump_command;
extern const struct command listen_command;
extern const struct command check_command;
extern const struct command compare_command;
extern const struct command batch_command;
extern const struct command join_command;
extern const struct command submit_command;
extern const struct command devices_command;
extern const struct command presets_command;
extern const struct command help_command;

// In the order that help lists them.
// clang-format off
const struct command *const commands[] = {
    &render_command,
    &preview_command,
    &sheet_command,
    &dump_command,
    &listen_command,
    &check_command,
    &compare_command,
    &batch_command,
    &join_command,
    &submit_command,
    &devices_command,
    &presets_command,
    &help_command,
    NULL,
};
// clang-format on
