// The rows that a birth on a path shares with `follow`, and the sections of keys_route.c.
#pragma once

#include "cli/preset/keys.h"

extern const struct section follow_section, links_section;

// Of a struct that has a `route`. `usual` says what `along` is when it is left out, or is NULL.
// clang-format off
#define ROUTE_ROWS(owner, needed, usual)                                                           \
    {"path", KEY_PICTURE, FIELD(owner, route.picture), .required = true, .needs = (needed),        \
     .help = "An SVG file, a text or a stack of them, fitted as a `picture` would be"},            \
    {"trace", KEY_CHOICE, FIELD(owner, route.trace), .initial = "outline",                         \
     CHOICES("outline", "middle", "letters"), .needs = (needed),                                   \
     .help = "Goes round each filled shape, or along its middle as a pen would. `letters` is the " \
             "middle of a text and the outline of all else"},                                      \
    {"order", KEY_CHOICE, FIELD(owner, route.order), .initial = "reading",                         \
     CHOICES("reading", "file"), .needs = "path trace=outline|letters",                            \
     .help = "Shapes are taken row by row as words are read, or as the file lists them"},          \
    {"lift", KEY_NUMBER, FIELD(owner, route.lift), .initial = "0", ANY_SHARE, .needs = (needed),   \
     .help = "The share of each gap between lines that counts as length. Above 0, `follow` glides "\
             "across, and births there are unseen"},                                               \
    {"along", NUMBERS(BORN), FIELD(owner, route.along), .initial = "0..1", .absent = (usual),      \
     WITHIN(-1e4, 1e4), .is_cycle = true, .needs = (needed),                                       \
     .help = "A share of the lines' length; keyframed, it is a pen. Past 1 it starts again"}
// clang-format on

// Gives `follow` its own default for `along` here, so that other emitters carry no formula.
bool routes_finish(struct reader *reader, const struct node *node, struct layer *layer);

// Once the clip's length is known.
bool routes_check(struct reader *reader, const struct node *node, const struct scene *scene,
                  int layer);

// Once all pictures are read: trims each path's SVG, unless its page is used elsewhere.
void routes_trim(struct reader *reader, const struct scene *scene);
