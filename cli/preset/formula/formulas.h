// What the rest of the reader asks of formulas.
#pragma once

#include "cli/preset/reader.h"

// The "let" of the scene or of a layer.
struct let_scope {
    const struct node *map;
    const struct let_scope *outer;
};

// A formula that is not a constant, and where it was read.
struct formula_site {
    const struct formula *formula;
    const struct key *key;
    const struct node *node;
    int layer;
    const struct formula_site *next;
};

// Makes the names under a map's "let", if it has one, known until reader->lets is put back.
bool lets_open(struct reader *reader, const struct node *owner);

// Reads each of the names that were opened, so that a mistake in an unused one is found too.
bool lets_check(struct reader *reader, const struct node *owner);

// Each holds the result within the key's range. A formula that turns out constant is a plain value.
bool formula_read_value(struct reader *reader, const struct key *key, const struct node *node,
                        struct value *value);
bool formula_read_constant(struct reader *reader, const struct key *key, enum form form,
                           const struct node *node, double *parts); // 1 for a number, or 4

// For a key that parses its own number: a node with the result as a decimal, to so many places. Any
// other node is given back. NULL on failure.
const struct node *formula_spell_out(struct reader *reader, const struct key *key,
                                     const struct node *node, int places);

// Once the clip's length is known, checks what a layer's formulas must satisfy together, and warns
// of those that break a loop.
bool formulas_settle(struct reader *reader, const struct scene *scene);

// Whether the text starts with a name that a formula would know here.
bool formula_lacks_sign(const struct reader *reader, const char *text);

// Adds all that decides a formula's results but the sound itself.
void formula_describe(GString *facts, const struct formula *formula);

// The reference's part on names and functions.
void formula_reference(GString *page);
