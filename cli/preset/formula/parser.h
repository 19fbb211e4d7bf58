// Turns a formula's text into terms. Shared by the files in this folder.
#pragma once

#include "cli/preset/formula/builder.h"
#include "cli/preset/formula/formulas.h"

enum { WORD_MAX_ARGUMENTS = 5 };

struct parser;
struct call;

// A name or a function. Rows with one name take different numbers of arguments.
struct word {
    const char *name;       // one that starts with _ is only for definitions; NULL ends the table
    const char *parameters; // "a, b", or NULL for a name
    const char *help;       // a row without any is covered by the one before it

    // One of these says what it does.
    const char *definition; // a formula of the parameters
    enum operation operation;
    bool (*build)(struct parser *parser, const struct call *call, struct operand *result);

    int index;           // for `build`
    int depends;         // all that the key must offer
    int numbers;         // a bit for each argument that can't be a vector
    int optional;        // how many of the last arguments may be left out
    const char *heading; // starts a part of the reference
};
extern const struct word words[];

struct call {
    const struct word *word;
    const char *at; // its name, in the text
    int count;
    struct operand arguments[WORD_MAX_ARGUMENTS];
    const char *places[WORD_MAX_ARGUMENTS];
};

// The text being read: a key's, a let's, or a word's definition.
struct passage {
    const struct passage *outer;
    const struct node *node;       // NULL for a definition
    const struct call *call;       // for a definition
    const struct let_scope *scope; // whose names it sees
    const char *text, *at;
};

struct parser {
    struct reader *reader;
    int offered; // the bits that terms may depend on
    struct passage *passage;
    int depth;
    GHashTable *known_lets; // from each one's node to its operand
    GPtrArray *open_lets;   // the nodes of those being read, the innermost last
    int draws;              // so far, by the key or by the innermost let
    int readings;           // of the whole, before this one
    bool wiggled;
    struct builder builder;
};

// Free it with parser_destroy.
struct parser *parser_create(struct reader *reader, int offered);
void parser_destroy(struct parser *parser);

// Reads a whole passage, of which `outer` and `at` are filled in here.
bool parser_read(struct parser *parser, struct passage passage, struct operand *result);

// A formula, a number, a colour, or a list of numbers and formulas, with the scope's names.
bool parser_read_node(struct parser *parser, const struct node *node, const struct let_scope *scope,
                      struct operand *result);

// A word by its name, with the arguments given, or a definition's parameter, or a let.
bool parser_call(struct parser *parser, const char *name, struct call *call, bool is_function,
                 struct operand *result);

// Sets an error about a spot in the current passage, with a caret under it. Always false.
bool parser_fail(struct parser *parser, const char *at, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// The same for a message that is set already.
bool parser_blame(struct parser *parser, const char *at);

// The same for whatever stands where something else was expected.
bool parser_fail_unexpected(struct parser *parser, const char *expected);

// Fails if the builder has overflowed, after which its terms mean nothing.
bool parser_check_cost(struct parser *parser, const char *at);

// A colour's name or digits. An error has no place yet.
bool parser_color(struct parser *parser, const char *text, struct operand *result);

// Reads one of a scope's lets, the first time that this formula names it.
bool let_use(struct parser *parser, const struct let_scope *scope, const struct node *let,
             const char *at, struct operand *result);

// A random share that no other use has. A let's is the same in every key that names it.
struct operand parser_own_draw(struct parser *parser);

// What the table's rows build.
typedef bool word_builder(struct parser *parser, const struct call *call, struct operand *result);
word_builder build_input, build_join, build_sum, build_random, build_noise, build_wiggle,
    build_heard, build_band, build_smooth, build_total, build_tempo, build_frame_width;
