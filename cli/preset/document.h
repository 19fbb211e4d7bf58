// YAML to a tree of nodes.
#pragma once

#include "cli/preset/node.h"
#include "cli/preset/preset.h"

// Aliases become copies and `<<` is merged. Repeated keys, empty values and tags are errors.
struct node *document_parse(struct arena *arena, const struct preset_source *source,
                            struct error *error);

// A value as typed after --set: YAML if it starts with a bracket, a brace or a quote, and otherwise
// the text itself, so that #ff8800 needs no quotes. `label` is its place.
struct node *document_parse_value(struct arena *arena, const char *text, const char *label,
                                  struct error *error);
