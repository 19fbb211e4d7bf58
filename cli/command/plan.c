#include "cli/command/plan.h"

#include <string.h>

bool plan_check_streams(const char *preset, const struct job_options *options, struct error *error)
{
    if (strcmp(preset, "-") == 0)
        return error_set(error, STATUS_BAD_INPUT,
                         "tasks can't share a preset from standard input; save it to a file");
    for (int i = 0; i < options->outputs.count; i++)
        if (strcmp(options->outputs.items[i], "-") == 0)
            return error_set(error, STATUS_BAD_INPUT,
                             "tasks can't share standard output; name a file with -o");
    return true;
}
