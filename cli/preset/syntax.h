// Explains the slips that people make in YAML, which libyaml reports only in its own terms.
#pragma once

#include "cli/preset/node.h"
#include "cli/preset/preset.h"

#include <glib.h>
#include <yaml.h>

// Sets the error, without its place, from a parser that has failed. Returns the spot.
yaml_mark_t syntax_explain(const yaml_parser_t *parser, const struct preset_source *source,
                           struct error *error);

// Whether two neighbours in brackets or braces could be the halves of a number such as 0,5.
bool syntax_splits_number(const struct node *before, struct place place, const char *text);

// Marks a list that may hold decimal commas, and refuses one that surely does, such as [0,5, 1].
bool syntax_check_commas(struct node *list, struct error *error);
