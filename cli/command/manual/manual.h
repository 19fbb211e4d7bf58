// The tables of commands and flags, written out for people and for shells.
#pragma once

#include "cli/command/command.h"

#include <stdio.h>

void manual_overview(FILE *out);
void manual_help(FILE *out, const struct command *command);

void manual_markdown(FILE *out);
void manual_man(FILE *out);

void manual_bash(FILE *out);
void manual_zsh(FILE *out);
