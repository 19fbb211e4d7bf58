// A flag is declared once. Its row drives parsing, --help, the manual and shell completion.
#pragma once

#include "gles/base/error.h"

#include <stddef.h>
#include <stdint.h>

// Arguments, borrowed from argv.
struct words {
    const char **items; // ends with NULL; is NULL itself while count is 0
    int count;
};

// Each type names the field that it fills. Only a list may be given more than once.
enum flag_type {
    FLAG_SWITCH,  // bool
    FLAG_TEXT,    // const char *
    FLAG_LIST,    // struct words
    FLAG_INTEGER, // int64_t, from min to max
    FLAG_CHOICE,  // int or an enum: an index into choices
    FLAG_CUSTOM,  // whatever parse writes, which must need no freeing
};

// What a shell offers for a flag's value or an operand.
enum offer { OFFER_NOTHING, OFFER_FILE, OFFER_FOLDER, OFFER_PRESET, OFFER_BUILT_IN, OFFER_COMMAND };

struct flag {
    const char *name; // without dashes; NULL ends a table
    enum flag_type type;
    size_t offset;     // of the field, in the group's struct
    const char *value; // the value's name in help, such as "FILE"; a choice needs none
    const char *help;  // plain text, with no final full stop
    const char
        *initial; // parsed when the flag is absent, and shown in help; else the field is zero
    double min, max;
    const char *const *choices; // ends with NULL
    enum offer offer;
    char letter; // the short form, or 0
    bool required;

    // The flag's name is put before the message.
    bool (*parse)(const char *text, void *field, struct error *error);
};

// A table, and where its struct lies in a command's options. Commands share tables this way.
struct flag_group {
    const char *title; // such as "Encoding"; NULL ends a list
    const struct flag *flags;
    size_t offset;
};

// Checks one value and stores it in the flag's field of `group`. A switch takes NULL.
bool flag_store(const struct flag *flag, const char *text, void *group, struct error *error);

void words_add(struct words *words, const char *word);
