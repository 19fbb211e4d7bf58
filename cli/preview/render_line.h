// The command that renders what a preview shows.
#pragma once

#include "cli/preset/preset.h"

// Quoted for a shell. Free it with g_free.
char *render_line(const char *argument, const struct preset_options *options,
                  const struct preset *preset);
