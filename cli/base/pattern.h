// The names of numbered files: out/%04d.png, out/%d.png or out/####.png.
// Only the last part of a path can hold the number. Any other % or # is plain text.
#pragma once

#include "gles/base/error.h"

#include <stdint.h>

enum { PATTERN_MAX_DIGITS = 18 };

struct pattern {
    char *prefix; // with the folder; the whole name if it isn't numbered
    char *suffix;
    int digits; // the least, padded with zeros; 0 if the name isn't numbered
};

// The number is %d, %0Nd, or two or more #. A name that ends in / stands for %04d.png in that
// folder. Two numbers are an error. Call pattern_free whatever the result.
bool pattern_parse(const char *name, struct pattern *pattern, struct error *error);

// The same for a name with parts that must stay text. `shape` is the name with each byte of those
// parts replaced by PATTERN_TEXT, or NULL if there are none.
#define PATTERN_TEXT '_'
bool pattern_parse_shaped(const char *name, const char *shape, struct pattern *pattern,
                          struct error *error);

void pattern_free(struct pattern *pattern);

// Free it with g_free.
char *pattern_path(const struct pattern *pattern, int64_t number);

// The folder that the files are in, "." at least. Free it with g_free.
char *pattern_folder(const struct pattern *pattern);

// Whether a file in that folder, named without it, is one of a numbered pattern's.
bool pattern_matches(const struct pattern *pattern, const char *file_name, int64_t *number);
