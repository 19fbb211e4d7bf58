// A preset as a tree of text, lists and maps, in which everything knows where it was written.
#pragma once

#include "cli/preset/arena.h"
#include "gles/base/error.h"

struct place {
    const char *file;
    int line, column; // from 1; line 0 where there are no lines
};

enum node_kind { NODE_TEXT, NODE_LIST, NODE_MAP };

struct node {
    enum node_kind kind;
    struct place place;

    const char *text;
    const char *written;          // the text before its variables were replaced, or NULL
    const char *const *variables; // a name and its value for each of a formula's, and then NULL
    int text_column;    // where the text starts, if it stands letter for letter on its line; else 0
    const char *folder; // what the text starts from if it is a path; NULL is the working one

    const char *const *fence; // of a variable that has a part in the text, or NULL

    struct node *first, *last; // of a list or a map
    int count;
    bool maybe_decimal_commas; // a list such as [0,5,1,5]

    bool aliased; // a copy of what an anchor names

    struct node *next;
    const char *key; // within a map
    struct place key_place;
};

struct node *node_create(struct arena *arena, enum node_kind kind, struct place place);
void node_append(struct node *parent, struct node *child);
void node_remove(struct node *parent, struct node *child);

// Gives a node another's contents, and keeps its key and its position among its siblings.
void node_replace(struct node *node, const struct node *contents);

// NULL if there is no such entry, or if the node is NULL or of another kind.
struct node *node_find(const struct node *map, const char *key);
struct node *node_item(const struct node *list, long index);

// The value that a variable had in the node's text, or NULL.
const char *node_variable(const struct node *node, const char *name);

// Whether the node is there and is exactly this text.
bool node_is(const struct node *node, const char *text);

// Whether the node was written with "=" first. Text that a variable supplies never counts.
bool node_is_formula(const struct node *node);

// The same, or a list with such an item.
bool node_holds_formula(const struct node *node);

// "a list", "a map", or the text in quotes; valid as long as the arena.
const char *node_describe(struct arena *arena, const struct node *node);

const char *place_text(struct arena *arena, struct place place);

// Sets a STATUS_BAD_INPUT error that begins with the place. Always false.
bool place_fail(struct place place, struct error *error, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// Puts the place before an error's message. Always false.
bool place_blame(struct place place, struct error *error);
