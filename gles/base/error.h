// How every layer reports a failure: described once, handed upward, printed by main.
#pragma once

#include <stdbool.h>

// The values are the program's exit statuses.
enum status {
    STATUS_DONE = 0,
    STATUS_DIFFERENT = 1, // frames differ, or some rows of a batch failed
    STATUS_BAD_INPUT = 2,
    STATUS_DEVICE = 3,
    STATUS_OUTPUT = 4,
};

struct error {
    enum status status;
    char message[2048]; // where, what, and what would work; no final newline
};

// Fills in the error. Always false, so that a failing function can return it.
bool error_set(struct error *error, enum status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// Puts text, such as a place, before the message. Always false.
bool error_prefix(struct error *error, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

// Always false.
bool error_out_of_memory(struct error *error);
